#include "monitor/move_watcher.h"

namespace slotscope {

std::optional<MoveActivity> MoveWatcher::follow(const ClusterState& before, const ClusterState& after) {
    constexpr Duration overAfter = 3s;
    const SlotSet moved = slotsThatChangedShard(before, after);
    SlotSet moving = after.topology->openSlots();
    bool active = !moved.empty() || !(moving - before.topology->openSlots()).empty();
    for (const NodeStatus& status : after.statuses) {
        active =
            active || (status.rates && status.rates->migrations > 0 && !after.topology->openSlots().empty());
        for (const AtomicJob& job : status.runningJobs) {
            active = true;
            moving |= job.slots;
        }
    }
    if (active) {
        m_lastSign = after.time;
        m_activity = m_activity.value_or(MoveActivity{after.time});
    } else if (after.time - m_lastSign >= overAfter) {
        m_activity.reset();
    }
    if (m_activity) {
        m_activity->moved |= moved;
        m_activity->moving = moving;
    }
    return m_activity;
}

} // namespace slotscope
