#include "plan/replica_choice.h"

#include "cluster/figures.h"
#include "cluster/placement.h"

#include <cmath>

namespace slotscope {

bool hasSynced(const Info& replica) {
    // After a restart the link has never been up, but the data may have come back from disk.
    return replica.number("master_link_down_since_seconds") != -1 || replica.keys() > 0;
}

bool holdsCopy(const ClusterState& state, const Node& replica) {
    const Info* info = state.statusOf(replica.id).info();
    if (info == nullptr || replica.failed) {
        return false;
    }
    return state.statusOf(replica.primaryId).up()
               ? replicaLink(state, replica).state == ReplicaLink::State::Online
               : hasSynced(*info);
}

bool holdsLastCopy(const ClusterState& state, const Node& replica) {
    const Node* primary = replica.isReplica() ? state.topology->primaryOf(replica) : nullptr;
    return primary != nullptr && !primary->slots.empty() && !state.statusOf(primary->id).up() &&
           holdsCopy(state, replica) &&
           std::ranges::none_of(state.topology->replicasOf(*primary), [&](const Node* other) {
               return other != &replica && holdsCopy(state, *other);
           });
}

std::vector<RankedReplica> rankReplicas(const ClusterState& state, const Node& primary) {
    // Offsets are read a moment apart, so a smaller difference between two connected replicas is noise.
    constexpr double noiseBytes = 1 * kMiB;
    const bool primaryUp = state.statusOf(primary.id).up();
    const auto replicas = state.topology->replicasOf(primary);
    const auto offsetOf = [&](const Node* replica) {
        return state.statusOf(replica->id).figure("slave_repl_offset").value_or(0);
    };
    const double freshest = replicas.empty() ? 0 : offsetOf(std::ranges::max(replicas, {}, offsetOf));

    std::vector<RankedReplica> ranked;
    for (const Node* replica : replicas) {
        const Info* info = state.statusOf(replica->id).info();
        const ReplicaLink link = replicaLink(state, *replica);
        const double behind = freshest - offsetOf(replica);
        const bool usable = holdsCopy(state, *replica);
        const bool polled =
            replica->failed || state.statusOf(replica->id).reach != NodeStatus::Reach::Waiting;
        const std::string data = !polled           ? "not polled"
                                 : info == nullptr ? "down"
                                 : primaryUp       ? link.toString()
                                 : !usable         ? "never synced"
                                 : behind == 0     ? "has the most of the primary's writes"
                                                   : formatBytes(behind) + " behind the freshest replica";
        constexpr std::array places{"on the primary's own host", "on another host", "in another zone"};
        ranked.push_back(
            {replica, usable, fmt::format("{}, {}", data, places[separation(state, *replica, primary)])});
    }
    std::ranges::sort(ranked, {}, [&](const RankedReplica& replica) {
        const double behind = freshest - offsetOf(replica.node);
        return std::tuple(!replica.usable, primaryUp ? std::floor(behind / noiseBytes) : behind,
                          replica.node->noFailover, -separation(state, *replica.node, primary), replica.node);
    });
    return ranked;
}

} // namespace slotscope
