#pragma once

#include "link/clock.h"

#include <QTimer>

#include <mutex>

namespace slotscope {

/// Real time, with timers run by the Qt event loop of the thread that made it. Any thread may ask the time.
///
/// It jumps ahead to the system's time after a sleep or a step. It cannot go back, so after a step back it
/// runs a little slow until the two meet. Once it has skipped or changed speed, it keeps its own time.
class LoopClock : public Clock {
public:
    using SystemTime = std::function<TimePoint()>;

    /// Starts `behind` the real time, for skip() to make up: that is how a demo comes to have a past.
    explicit LoopClock(Duration behind = {}, SystemTime systemTime = {});

    TimePoint now() const override;
    /// Lets `duration` pass at once, running each timer at its own time.
    void skip(Duration duration);
    /// Its seconds for each real one; at 0 it stands still. Above 1 it never passes a timer that has yet to
    /// run, so a slow processor slows it down instead of making deadlines pass.
    void setSpeed(double speed);
    bool isOnThisThread() const;

private:
    using Steady = std::chrono::steady_clock;

    void nextDueChanged() override;
    void runDue();
    /// Runs each timer up to `end` at its own time, and returns how far that got by `giveUp`.
    TimePoint stepTo(TimePoint end, Steady::time_point giveUp);
    void goOnFrom(TimePoint time);
    TimePoint unhindered() const;
    void followSystem() const;

    mutable std::mutex m_mutex; ///< for the members down to m_horizon
    mutable TimePoint m_latest; ///< the last time that was given out
    SystemTime m_systemTime;    ///< empty once it keeps its own time
    mutable TimePoint m_anchor;
    Steady::time_point m_anchoredAt = Steady::now();
    double m_speed = 1;
    TimePoint m_horizon = TimePoint::max();
    bool m_stepping = false;
    QTimer m_wake;
};

} // namespace slotscope
