#include "operate/leftovers.h"

#include "monitor/inspector.h"
#include "monitor/measure.h"
#include "plan/repair_planner.h"

namespace slotscope {
namespace {

Result<StrayKeys> findStrayKeys(Courier& courier, const ClusterState& state) {
    StrayKeys strays;
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        const Info* info = state.statuses[shard.primary].info();
        if (info == nullptr || info->keys() == 0) {
            continue;
        }
        const auto counts = countKeys(courier, state, primary, SlotSet::all() - primary.slots);
        if (!counts) {
            return passOn(counts);
        }
        for (const auto& [slot, keys] : *counts) {
            strays[slot][primary.id] = keys;
        }
    }
    return strays;
}

} // namespace

Result<Plan> findRepair(const Network& network) {
    Courier courier(network, Access::ReadOnly);
    return Inspector(courier).observe().and_then([&](const ClusterState& state) {
        return findStrayKeys(courier, state).and_then([&](const StrayKeys& strays) {
            return planRepair(state, strays);
        });
    });
}

} // namespace slotscope
