#include "link/loop_clock.h"

namespace slotscope {
namespace {

template <class SourceClock>
Duration sinceEpoch() {
    return std::chrono::duration_cast<Duration>(SourceClock::now().time_since_epoch());
}

} // namespace

LoopClock::LoopClock(Duration behind)
    : m_offset(sinceEpoch<std::chrono::system_clock>() - sinceEpoch<std::chrono::steady_clock>() - behind) {
    m_wake.setSingleShot(true);
    m_wake.setTimerType(Qt::PreciseTimer);
    m_wake.callOnTimeout([this] { runDue(); });
}

TimePoint LoopClock::now() const {
    return m_frozen ? *m_frozen : TimePoint(sinceEpoch<std::chrono::steady_clock>() + m_offset);
}

void LoopClock::skip(Duration duration) {
    m_frozen = now();
    const TimePoint end = *m_frozen + duration;
    while (nextDue() && *nextDue() <= end) {
        m_frozen = std::max(*m_frozen, *nextDue());
        runNext();
    }
    m_frozen.reset();
    m_offset += end - now();
    nextDueChanged();
}

void LoopClock::nextDueChanged() {
    if (const auto due = nextDue(); due && !m_frozen) {
        m_wake.start(std::max(0ms, std::chrono::ceil<std::chrono::milliseconds>(*due - now())));
    }
}

void LoopClock::runDue() {
    // Only what is due already, so that timers which set timers cannot starve the sockets.
    const TimePoint end = now();
    while (nextDue() && *nextDue() <= end) {
        runNext();
    }
    nextDueChanged();
}

} // namespace slotscope
