#include "plan/slot_stats_planner.h"

namespace slotscope {

Result<Plan> planSlotStats(const ClusterState& state) {
    SlotStatsStep step;
    for (const Node& node : state.nodes()) {
        if (const Info* info = state.statusOf(node.id).info()) {
            if (!info->version().hasSlotStats()) {
                return refuse("{} runs {}, which cannot count traffic per slot: take a sample instead.",
                              node.name(), info->version().toString());
            }
            step.nodes.push_back(node.ref());
        }
    }
    Plan plan = Plan::make(state, "Count traffic per slot", {std::move(step)});
    plan.notes.emplace_back(
        "The setting lasts until a node restarts, and costs it a little CPU on each command.");
    return plan;
}

} // namespace slotscope
