#pragma once

#include "link/io_loop.h"
#include "link/loop_clock.h"

#include <QThread>

#include <memory>

namespace slotscope {

/// The I/O thread, in real time.
class ThreadLoop : public IoLoop {
public:
    explicit ThreadLoop(Duration clockBehind = {});
    ~ThreadLoop() override;

    LoopClock& clock() override { return *m_clock; }
    void await(const std::function<void(Done)>& start) override;
    /// Runs `work` on the loop without waiting for it.
    void post(std::function<void()> work);

private:
    QThread m_thread;
    QObject m_context;
    std::unique_ptr<LoopClock> m_clock;
};

} // namespace slotscope
