#pragma once

#include "link/thread_loop.h"

namespace slotscope {

/// An I/O thread whose time can be paused or sped up, for a simulator and all that watches it.
class PacedLoop : public ThreadLoop {
public:
    static constexpr double kMaxSpeed = 1000;

    using ThreadLoop::ThreadLoop;

    /// 0 pauses and 1 is real time; from any thread. While paused, time still passes for as long as somebody
    /// waits in await(), so no call hangs.
    void setSpeed(double speed);
    void await(const std::function<void(Done)>& start) override;

private:
    void pace();

    double m_speed = 1;
    int m_waiting = 0;
};

} // namespace slotscope
