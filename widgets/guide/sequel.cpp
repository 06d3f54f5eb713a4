#include "widgets/guide/sequel.h"

#include "plan/failover_planner.h"
#include "plan/rebalance_planner.h"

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

} // namespace slotscope
