#include "link/sleep_watch.h"

#include <utility>

namespace slotscope {

SleepWatch::SleepWatch(Clock& clock, Duration shortest, std::function<void(Duration)> onWake)
    : m_clock(clock), m_shortest(shortest), m_onWake(std::move(onWake)) {
    beat();
}

bool SleepWatch::check() {
    const Duration late = m_clock.now() - m_due;
    if (late <= m_shortest) {
        return false;
    }
    beat();
    m_onWake(late);
    return true;
}

void SleepWatch::beat() {
    const Duration period = m_shortest / 4;
    m_due = m_clock.now() + period;
    m_timer = m_clock.after(period, [this] {
        if (!check()) {
            beat();
        }
    });
}

} // namespace slotscope
