#include "operate/target_guard.h"

#include "plan/check_kinds.h"

#include <cmath>

namespace slotscope {

Result<> TargetGuard::check(const Info& info, double incomingBytes) {
    constexpr double fullShare = 0.97;
    const Figure before = std::exchange(m_evictedKeys, info.number("evicted_keys"));
    if (m_run.accepts(checks::kTargetRoom)) {
        return {};
    }
    if (before && m_evictedKeys > before) {
        m_sawEvictions = true;
        return refuse("{} has evicted {}, so the move has stopped: give it more memory.", m_target.name(),
                      counted(std::llround(*m_evictedKeys - *before), "key"));
    }
    if (info.maxMemory() &&
        info.limitedMemory().value_or(0) + incomingBytes > *info.maxMemory() * fullShare) {
        return refuse("{} is about to reach its maxmemory, so the move has stopped: give it more memory.",
                      m_target.name());
    }
    return {};
}

} // namespace slotscope
