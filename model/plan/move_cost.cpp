#include "plan/move_cost.h"

#include "cluster/plausible_time.h"

#include <cmath>

namespace slotscope {

Figure bytesInSlots(const ClusterState& state, const Node& owner, const SlotSet& slots) {
    // As when only a source's markers are left to clear, and so nothing was measured.
    if (slots.empty()) {
        return 0;
    }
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

Figure memoryLimit(const Info& info) {
    const Figure limit = info.maxMemory() ? info.maxMemory() : info.number("total_system_memory");
    return limit > 0 ? limit : std::nullopt;
}

Figure roomOn(const Info& info) {
    const Figure limit = memoryLimit(info);
    return limit && info.limitedMemory() ? Figure(*limit * kUsableMemoryShare - *info.limitedMemory())
                                         : std::nullopt;
}

bool hasLowerLimit(const Info& node, const Info& other) {
    return node.maxMemory() && (!other.maxMemory() || node.maxMemory() < other.maxMemory());
}

bool tooSmallToLead(const Info& replica, const Info* primary, Figure bytes) {
    const Figure limit = replica.maxMemory();
    // A full cache stands a little over its limit.
    return primary == nullptr ? limit && bytes > *limit * 1.05
                              : hasLowerLimit(replica, *primary) && bytes > limit;
}

Duration migrateTime(double keys, double bytes) {
    constexpr double secondsPerKey = 6e-6;
    constexpr double secondsPerByte = 8e-9;
    return cappedDuration(keys * secondsPerKey + bytes * secondsPerByte);
}

Duration bigKeyStall(double bytes) {
    // A 116 MB hash of two million fields takes 2.5 s.
    return cappedDuration(bytes * 21e-9);
}

Duration windowWork(Duration roundTrip) {
    // Opening and closing take about six round trips, and both nodes save their slot map to disk. That should
    // be a small part of a window's time.
    return std::max<Duration>(120ms, 6 * roundTrip);
}

std::optional<MoveEstimate> estimateMove(const ClusterState& state, const Node& source, const SlotSet& slots,
                                         bool atomic, Duration stallBudget) {
    const Figure keys = state.slots.keys.sum(slots);
    const Figure bytes = bytesInSlots(state, source, slots);
    if (!keys || !bytes) {
        return std::nullopt;
    }
    const Duration roundTrip = state.statusOf(source.id).quickestRoundTrip;
    if (atomic) {
        return MoveEstimate{150ms + 10 * roundTrip + cappedDuration(*keys * 0.5e-6 + *bytes * 3e-9)};
    }
    // Writes go out a round trip apart, or, over a slow link, two budgets apart.
    const double stretch = 1 + toSeconds(std::min(roundTrip, stallBudget)) / toSeconds(stallBudget);
    const Duration work = migrateTime(*keys, *bytes);
    Duration heaviest{};
    for (const Slot slot : slots.list()) {
        heaviest = std::max(heaviest, migrateTime(*state.slots.keys.at(slot),
                                                  *keys > 0 ? state.slots.memory.at(slot).value_or(
                                                                  *bytes * *state.slots.keys.at(slot) / *keys)
                                                            : 0));
    }
    const double windows = std::clamp(toSeconds(work) / toSeconds(windowWork(roundTrip)),
                                      std::ceil(1.0 * slots.size() / kMaxWindowSlots), 1.0 * slots.size());
    const Duration handshake = 7 * roundTrip;
    return MoveEstimate{
        cappedDuration(toSeconds(work) * stretch + windows * toSeconds(handshake)) + 100us * slots.size(),
        handshake + cappedDuration(std::max(toSeconds(heaviest), toSeconds(work) / windows) * stretch)};
}

} // namespace slotscope
