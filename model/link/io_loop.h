#pragma once

#include "link/clock.h"

namespace slotscope {

/// Called once, when asynchronous work has ended.
using Done = std::function<void()>;

/// Where transports, the simulator and the monitor live. They share one thread, so they need no locks.
class IoLoop {
public:
    virtual ~IoLoop() = default;

    /// Its timers may be used only on the loop.
    virtual Clock& clock() = 0;
    /// Runs `start` on the loop and blocks until that work calls the Done it was given. Not from the loop
    /// itself.
    virtual void await(const std::function<void(Done)>& start) = 0;

    /// Runs `work` on the loop and waits for it to return.
    void run(const std::function<void()>& work) {
        await([&](const Done& done) {
            work();
            done();
        });
    }
};

/// No thread: waiting advances virtual time on the caller's, which makes a run repeatable.
class VirtualLoop : public IoLoop {
public:
    VirtualClock& clock() override { return m_clock; }
    void await(const std::function<void(Done)>& start) override;

private:
    VirtualClock m_clock;
};

} // namespace slotscope
