#include "link/clock.h"

#include <utility>

namespace slotscope {

Timer::Timer(Timer&& other) noexcept
    : m_clock(std::exchange(other.m_clock, nullptr)), m_key(std::move(other.m_key)) {}

Timer& Timer::operator=(Timer&& other) noexcept {
    Timer replaced(std::move(other));
    std::swap(m_clock, replaced.m_clock);
    std::swap(m_key, replaced.m_key);
    return *this;
}

Timer::~Timer() {
    if (m_clock != nullptr) {
        // Extracted, not erased: the call may own other timers, which cancel themselves as it goes.
        const auto cancelled = m_clock->m_calls.extract(m_key);
    }
}

Timer Clock::after(Duration delay, std::function<void()> call) {
    const Timer::Key key{now() + std::max(delay, Duration::zero()), m_sequence++};
    const auto added = m_calls.emplace(key, std::move(call)).first;
    if (added == m_calls.begin()) {
        nextDueChanged();
    }
    return {this, key};
}

std::optional<TimePoint> Clock::nextDue() const {
    return m_calls.empty() ? std::nullopt : std::optional(m_calls.begin()->first.first);
}

void Clock::runNext() {
    m_calls.extract(m_calls.begin()).mapped()();
}

void VirtualClock::advance(Duration duration) {
    const TimePoint end = m_now + duration;
    while (nextDue() && *nextDue() <= end) {
        step();
    }
    m_now = end;
}

bool VirtualClock::step() {
    if (!nextDue()) {
        return false;
    }
    m_now = std::max(m_now, *nextDue());
    runNext();
    return true;
}

} // namespace slotscope
