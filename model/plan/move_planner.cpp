#include "plan/move_planner.h"

namespace slotscope {

Result<Plan> planMove(const ClusterState& state, const SlotSet& slots, const NodeId& targetId) {
    const Topology& topology = *state.topology;
    const Node* target = topology.find(targetId);
    if (target == nullptr) {
        return badInput("The target is no longer part of the cluster.");
    }
    if (!target->isPrimary()) {
        const Node* primary = topology.primaryOf(*target);
        return refuse("{} is not a primary, and only primaries take slots{}.", target->name(),
                      primary != nullptr ? ": its shard's is " + primary->name() : "");
    }
    if (const SlotSet ownerless = slots - topology.covered(); !ownerless.empty()) {
        return refuse("No node owns {}, so there is nothing to move from: repair the cluster first.",
                      ownerless.brief());
    }
    std::vector<Step> steps;
    for (const Node& source : topology.nodes()) {
        if (SlotSet own = source.slots & slots; !own.empty() && &source != target) {
            steps.emplace_back(
                MoveStep{ShardRef::of(topology, source), ShardRef::of(topology, *target), std::move(own)});
        }
    }
    const int moving = (slots - target->slots).size();
    Plan plan = Plan::make(state, fmt::format("Move {} to {}", counted(moving, "slot"), target->name()),
                           std::move(steps));
    if (moving < slots.size()) {
        plan.notes.push_back(
            fmt::format("{} already owns {}.", target->name(), (slots & target->slots).brief()));
    }
    return plan;
}

} // namespace slotscope
