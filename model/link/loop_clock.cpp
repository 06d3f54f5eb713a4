#include "link/loop_clock.h"

#include <QThread>

namespace slotscope {

namespace {

TimePoint realSystemTime() {
    return std::chrono::floor<Duration>(std::chrono::system_clock::now());
}

} // namespace

LoopClock::LoopClock(Duration behind, SystemTime systemTime)
    : m_systemTime(systemTime ? std::move(systemTime) : realSystemTime), m_anchor(m_systemTime() - behind) {
    if (behind != Duration::zero()) {
        m_systemTime = {};
    }
    m_wake.setSingleShot(true);
    m_wake.setTimerType(Qt::PreciseTimer);
    m_wake.callOnTimeout([this] { runDue(); });
}

TimePoint LoopClock::unhindered() const {
    return m_anchor + std::chrono::duration_cast<Duration>((Steady::now() - m_anchoredAt) * m_speed);
}

void LoopClock::followSystem() const {
    constexpr Duration tolerance = 250ms;
    constexpr int slowByOneIn = 20;
    // The system's time first, so that a delay between the two readings cannot pass for a sleep.
    const TimePoint system = m_systemTime();
    const TimePoint own = unhindered();
    if (system - own > tolerance) {
        m_anchor += system - own;
    } else if (own - system > tolerance && m_latest != TimePoint() && own > m_latest) {
        m_anchor -= std::min(own - system, (own - m_latest) / slowByOneIn);
    }
}

TimePoint LoopClock::now() const {
    const std::scoped_lock lock(m_mutex);
    if (m_systemTime) {
        followSystem();
    }
    m_latest = std::max(m_latest, m_stepping ? m_horizon : std::min(unhindered(), m_horizon));
    return m_latest;
}

void LoopClock::skip(Duration duration) {
    {
        const std::scoped_lock lock(m_mutex);
        m_systemTime = {};
    }
    goOnFrom(stepTo(now() + duration, Steady::time_point::max()));
}

void LoopClock::setSpeed(double speed) {
    if (speed != m_speed) {
        const TimePoint time = now();
        {
            const std::scoped_lock lock(m_mutex);
            m_anchor = time;
            m_anchoredAt = Steady::now();
            m_speed = speed;
            m_systemTime = {};
        }
        nextDueChanged();
    }
}

bool LoopClock::isOnThisThread() const {
    return m_wake.thread() == QThread::currentThread();
}

TimePoint LoopClock::stepTo(TimePoint end, Steady::time_point giveUp) {
    const double speed = m_speed;
    while (nextDue() && *nextDue() <= end) {
        {
            const std::scoped_lock lock(m_mutex);
            m_stepping = true;
            m_horizon = *nextDue();
        }
        runNext();
        if (m_speed != speed || Steady::now() > giveUp) {
            return now();
        }
    }
    return end;
}

void LoopClock::goOnFrom(TimePoint time) {
    {
        const std::scoped_lock lock(m_mutex);
        m_stepping = false;
        m_anchor = time;
        m_anchoredAt = Steady::now();
    }
    nextDueChanged();
}

void LoopClock::nextDueChanged() {
    if (m_stepping) {
        return;
    }
    const auto due = nextDue();
    {
        const std::scoped_lock lock(m_mutex);
        m_horizon = due && m_speed > 1 ? *due : TimePoint::max();
    }
    if (!due || m_speed == 0) {
        m_wake.stop();
        return;
    }
    // At speed, the millisecond that a Qt timer rounds up to would be a long time.
    const auto wait = (*due - now()) / m_speed;
    m_wake.start(std::max(0ms, m_speed > 1 ? std::chrono::floor<std::chrono::milliseconds>(wait)
                                           : std::chrono::ceil<std::chrono::milliseconds>(wait)));
}

void LoopClock::runDue() {
    if (m_speed > 1) {
        constexpr auto longestTurn = 10ms;
        const TimePoint end = unhindered();
        const TimePoint reached = stepTo(end, Steady::now() + longestTurn);
        goOnFrom(reached == end ? unhindered() : reached);
        return;
    }
    // Only what is due already, so that timers which set timers cannot starve the sockets.
    const TimePoint end = now();
    while (nextDue() && *nextDue() <= end) {
        runNext();
    }
    nextDueChanged();
}

} // namespace slotscope
