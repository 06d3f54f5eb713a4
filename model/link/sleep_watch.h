#pragma once

#include "link/clock.h"

namespace slotscope {

/// Notices time in which the program did not run: the machine slept, or the process was stopped. A step
/// forward of the system clock looks the same.
class SleepWatch {
public:
    /// `onWake` gets the length of each sleep that is longer than `shortest`.
    SleepWatch(Clock& clock, Duration shortest, std::function<void(Duration)> onWake);
    // Its timer points to it.
    SleepWatch(const SleepWatch&) = delete;
    SleepWatch& operator=(const SleepWatch&) = delete;

    /// Runs `onWake` now if a sleep has just ended, and says so. Overdue work may run before the watch's own
    /// timer, so it should ask first.
    bool check();

private:
    void beat();

    Clock& m_clock;
    Duration m_shortest;
    std::function<void(Duration)> m_onWake;
    TimePoint m_due;
    Timer m_timer;
};

} // namespace slotscope
