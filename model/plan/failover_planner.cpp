#include "plan/failover_planner.h"

namespace slotscope {

Result<Plan> planFailover(const ClusterState& state, const NodeId& replicaId) {
    const Node* replica = state.topology->find(replicaId);
    if (replica == nullptr) {
        return badInput("The replica is no longer part of the cluster.");
    }
    if (!replica->isReplica()) {
        return refuse("{} is not a replica: name the replica that is to become the primary.",
                      replica->name());
    }
    const Node* primary = state.topology->primaryOf(*replica);
    if (primary == nullptr || primary->slots.empty()) {
        return refuse(
            "{} has no primary with slots to take over, and the servers hold no election for an empty shard.",
            replica->name());
    }
    return Plan::make(state, fmt::format("Fail over from {} to {}", primary->name(), replica->name()),
                      {FailoverStep{replica->ref(), primary->ref()}});
}

} // namespace slotscope
