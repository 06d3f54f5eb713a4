#include "plan/move_cost.h"

namespace slotscope {

Figure bytesInSlots(const ClusterState& state, const Node& owner, const SlotSet& slots) {
    if (const Figure bytes = state.slots.memory.sum(slots)) {
        return bytes;
    }
    const Info* info = state.statusOf(owner.id).info();
    const Figure keys = state.slots.keys.sum(slots);
    if (info == nullptr || !keys || !info->keys() || !info->keyMemory()) {
        return std::nullopt;
    }
    return *info->keys() > 0 ? *info->keyMemory() * std::min(1.0, *keys / *info->keys()) : 0;
}

Duration migrateTime(double keys, double bytes) {
    constexpr double secondsPerKey = 8e-6;
    constexpr double secondsPerByte = 12e-9;
    return fromSeconds(keys * secondsPerKey + bytes * secondsPerByte);
}

} // namespace slotscope
