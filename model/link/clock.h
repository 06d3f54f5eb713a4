#pragma once

#include "cluster/time.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

namespace slotscope {

class Clock;

/// A call that is due later. Destroying or replacing it cancels the call. It must not outlive its clock.
class [[nodiscard]] Timer {
public:
    Timer() = default;
    Timer(Timer&& other) noexcept;
    Timer& operator=(Timer&& other) noexcept;
    ~Timer();

private:
    friend class Clock;
    using Key = std::pair<TimePoint, std::uint64_t>;
    Timer(Clock* clock, Key key) : m_clock(clock), m_key(std::move(key)) {}

    Clock* m_clock = nullptr;
    Key m_key;
};

/// The time, and timers. Calls due at the same instant run in the order they were asked for.
class Clock {
public:
    virtual ~Clock() = default;

    /// Never goes back.
    virtual TimePoint now() const = 0;
    Timer after(Duration delay, std::function<void()> call);

protected:
    std::optional<TimePoint> nextDue() const;
    void runNext();
    virtual void nextDueChanged() {}

private:
    friend class Timer;
    std::map<Timer::Key, std::function<void()>> m_calls;
    std::uint64_t m_sequence = 0;
};

/// Time that passes only when told to, which makes a simulated run repeatable.
class VirtualClock : public Clock {
public:
    explicit VirtualClock(TimePoint start = TimePoint(std::chrono::seconds(1'800'000'000))) : m_now(start) {}

    TimePoint now() const override { return m_now; }
    void advance(Duration duration);
    /// Jumps to the next timer and runs it; false if there is none.
    bool step();

private:
    TimePoint m_now;
};

} // namespace slotscope
