#include "plan/failover_planner.h"

#include "cluster/placement.h"
#include "cluster/text.h"
#include "plan/loss.h"
#include "plan/replica_choice.h"

namespace slotscope {

std::string_view failoverRisk(FailoverStep::Mode mode) {
    switch (mode) {
    case FailoverStep::Mode::Force:
        return "Force: promote the replica without its primary, by a majority's vote. Writes that it had not "
               "received are lost.";
    case FailoverStep::Mode::Takeover:
        return "Takeover: promote it without a vote, for when no majority answers. The same writes are lost, "
               "and if the old "
               "primary is only cut off, so is all that it accepts until it hears.";
    case FailoverStep::Mode::Planned:
        break;
    }
    return "Planned: the primary pauses writes until the replica has caught up, so none is lost.";
}

Result<Plan> planFailover(const ClusterState& state, const NodeId& nodeId, FailoverStep::Mode mode) {
    const Node* named = state.topology->find(nodeId);
    if (named == nullptr) {
        return badInput("The node is no longer part of the cluster.");
    }
    const Node* primary = state.topology->primaryOf(*named);
    if (primary == nullptr || primary->slots.empty()) {
        return refuse(
            "The shard of {} has no slots to take over, and the servers hold no election for such a shard.",
            named->name());
    }
    const auto ranked = rankReplicas(state, *primary);
    if (named == primary) {
        return refuse("{} is not a replica: {}", named->name(),
                      ranked.empty() ? "it is a primary without one, so add a replica first."
                                     : fmt::format("name the one that is to replace it. The best is {} ({}).",
                                                   ranked.front().node->name(), ranked.front().reason));
    }
    Plan plan =
        Plan::make(state, fmt::format("Fail over from {} to {}", primary->name(), named->name()),
                   {FailoverStep{named->ref(), primary->ref(), mode, false,
                                 mode != FailoverStep::Mode::Planned && !state.statusOf(primary->id).up()}});
    if (ranked.size() > 1) {
        plan.notes.push_back(
            fmt::format("The best replica is {}: {}.", ranked.front().node->name(), ranked.front().reason));
    }
    if (mode != FailoverStep::Mode::Planned) {
        plan.notes.emplace_back(failoverRisk(mode));
    }
    return plan;
}

Result<Plan> planEvacuation(const ClusterState& state, std::string_view place) {
    const auto leaving = nodesAt(state, place);
    if (!leaving) {
        return passOn(leaving);
    }
    Evacuation evacuation{printable(trimmed(place))};
    std::vector<Step> steps;
    for (const Node* node : *leaving) {
        evacuation.nodes.push_back(node->id);
        if (node->slots.empty()) {
            continue;
        }
        const auto ranked = rankReplicas(state, *node);
        const auto successor = std::ranges::find_if(ranked, [&](const RankedReplica& replica) {
            return replica.usable && std::ranges::count(*leaving, replica.node) == 0;
        });
        if (successor == ranked.end()) {
            return refuse(
                "{} ({}) has nowhere to go: it has no replica outside {} that is in sync. Give it one first.",
                state.shardOf(node->id)->name(), node->name(), evacuation.place);
        }
        steps.emplace_back(FailoverStep{successor->node->ref(), node->ref()});
    }
    Plan plan = Plan::make(state, "Evacuate " + evacuation.place, std::move(steps));
    plan.notes.push_back(
        fmt::format("Losing {} as things stand: {}", evacuation.place, lossOf(state, *leaving).summary()));
    plan.evacuation = std::move(evacuation);
    return plan;
}

Result<Plan> planRestore(const ClusterState& state, const Plan& earlier) {
    const auto failovers = earlier.stepsOf<FailoverStep>();
    if (failovers.empty() && !earlier.evacuation) {
        return badInput("That plan is no evacuation or failover, so there is nothing to restore.");
    }
    const Topology& topology = *state.topology;
    std::vector<Step> steps;
    for (const FailoverStep& step : failovers) {
        const Node* former = topology.find(step.primary.id);
        const Node* successor = topology.find(step.replica.id);
        if (former == nullptr) {
            return refuse("{} is no longer part of the cluster. If it came back with a new id, add it as a "
                          "replica and fail over to it.",
                          step.primary.name());
        }
        if (!former->slots.empty()) {
            continue;
        }
        const Node* current =
            successor != nullptr ? topology.primaryOf(*successor) : topology.primaryOf(*former);
        if (current == nullptr || (former->isReplica() && topology.primaryOf(*former) != current)) {
            return refuse("{} now replicates another shard: attach it to its own again first.",
                          former->name());
        }
        steps.emplace_back(FailoverStep{former->ref(), current->ref(), FailoverStep::Mode::Planned, true});
    }
    return Plan::make(state, earlier.evacuation ? "Restore " + earlier.evacuation->place : "Fail back",
                      std::move(steps));
}

} // namespace slotscope
