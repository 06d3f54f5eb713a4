#include "widgets/guide/sequel.h"

#include "plan/failover_planner.h"
#include "plan/rebalance_planner.h"
#include "plan/standing.h"

namespace slotscope {

std::optional<Sequel> wayBackFrom(const Plan& plan) {
    const auto failovers = plan.stepsOf<FailoverStep>();
    // A plan that awaits a sync is itself a way back.
    if (failovers.empty() || failovers.front().awaitSync) {
        return std::nullopt;
    }
    return Sequel{plan.evacuation ? "Restore…" : "Fail back…",
                  {.planner = [plan](const ClusterState& state) { return planRestore(state, plan); }}};
}

std::optional<Sequel> sequelOf(const Plan& plan) {
    const bool addsShards = plan.stepsOf<JoinStep>().size() > plan.stepsOf<ReplicateStep>().size();
    if (!addsShards) {
        return wayBackFrom(plan);
    }
    return Sequel{"Rebalance onto the new shards…",
                  {.needs = PlanOrder::Needs::Survey, .planner = [](const ClusterState& surveyed) {
                       return planRebalance(surveyed, BalanceBy::Memory);
                   }}};
}

bool readyForSequel(const Plan& plan, const ClusterState& state) {
    return std::ranges::all_of(plan.steps, [&](const Step& step) {
        if (const auto* join = std::get_if<JoinStep>(&step)) {
            return state.statusOf(join->node.id).up();
        }
        if (const auto* replicate = std::get_if<ReplicateStep>(&step)) {
            const Node* node = state.topology->find(replicate->node.id);
            return node != nullptr && node->isReplica();
        }
        return isDone(step, *state.topology);
    });
}

} // namespace slotscope
