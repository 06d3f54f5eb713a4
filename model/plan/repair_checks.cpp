#include "plan/repair_checks.h"

#include "plan/check_kinds.h"
#include "plan/plan_checks.h"

namespace slotscope {

SlotSet slotsToRepair(const Plan& plan) {
    SlotSet slots;
    for (const RepairStep& step : plan.stepsOf<RepairStep>()) {
        slots |= step.slots;
    }
    return slots;
}

void checkRepairs(CheckList& list, const Plan& plan) {
    const Topology& topology = *list.state.topology;
    for (const RepairStep& step : plan.stepsOf<RepairStep>()) {
        const Node* owner = step.owner.primaryIn(topology);
        SlotSet changed = owner == nullptr ? step.slots : (step.slots & topology.covered()) - owner->slots;
        for (const Node& node : topology.nodes()) {
            const bool holder = std::ranges::any_of(
                step.holders, [&](const ShardRef& shard) { return shard.primaryIn(topology) == &node; });
            if (holder || &node == owner) {
                requireUp(list, node);
                continue;
            }
            for (const Marker& marker : node.markers) {
                changed |= step.slots & SlotSet(marker.slot, marker.slot);
            }
        }
        if (!changed.empty()) {
            list.fail(checks::kPlanFits,
                      fmt::format("The owner or the markers of {} have changed since the plan was made.",
                                  changed.brief()),
                      "Plan the repair again.");
        }
    }
}

} // namespace slotscope
