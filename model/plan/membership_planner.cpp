#include "plan/membership_planner.h"

#include "cluster/placement.h"
#include "plan/rebalance_planner.h"

#include <set>

namespace slotscope {
namespace {

Result<const Node*> member(const ClusterState& state, const NodeId& id) {
    const Node* node = state.topology->find(id);
    return node != nullptr ? Result<const Node*>(node)
                           : badInput("The node is no longer part of the cluster.");
}

Result<const Node*> primaryOfMember(const ClusterState& state, const NodeId& id) {
    return member(state, id).and_then([&](const Node* node) {
        const Node* primary = state.topology->primaryOf(*node);
        return primary != nullptr ? Result<const Node*>(primary)
                                  : refuse("{} belongs to no shard.", node->name());
    });
}

/// One node from each host in turn, so that the first, who become primaries, are spread out.
std::vector<NodeRef> acrossHosts(const std::vector<Newcomer>& newcomers) {
    std::map<std::string, int> seenOnHost;
    std::multimap<int, NodeRef> byTurn;
    for (const Newcomer& newcomer : newcomers) {
        byTurn.emplace(seenOnHost[newcomer.node.address.host]++, newcomer.node);
    }
    std::vector<NodeRef> nodes;
    std::ranges::transform(byTurn, std::back_inserter(nodes), [](const auto& entry) { return entry.second; });
    return nodes;
}

/// Replica N goes to primary N, counted round. Any two are swapped if that parts one from its primary's host.
void keepApart(std::span<const NodeRef> primaries, std::span<NodeRef> replicas) {
    const auto clashes = [&](std::size_t place, const NodeRef& replica) {
        return primaries[place % primaries.size()].address.host == replica.address.host;
    };
    for (std::size_t a = 0; a < replicas.size(); ++a) {
        for (std::size_t b = 0; b < replicas.size() && clashes(a, replicas[a]); ++b) {
            if (!clashes(a, replicas[b]) && !clashes(b, replicas[a])) {
                std::swap(replicas[a], replicas[b]);
            }
        }
    }
}

} // namespace

Result<Plan> planGrowth(const ClusterState& state, const Growth& growth) {
    std::vector<NodeRef> nodes = acrossHosts(growth.nodes);
    std::set<NodeId> ids;
    std::vector<Step> steps;
    for (const NodeRef& node : nodes) {
        if (state.topology->find(node.id) != nullptr || !ids.insert(node.id).second) {
            return refuse("{} is {} already.", node.name(),
                          ids.contains(node.id) ? "listed" : "part of this cluster");
        }
        steps.emplace_back(JoinStep{node});
    }
    if (growth.replicaOf) {
        return primaryOfMember(state, *growth.replicaOf).map([&](const Node* primary) {
            for (const NodeRef& node : nodes) {
                steps.emplace_back(ReplicateStep{node, ShardRef::of(*state.topology, *primary)});
            }
            return Plan::make(
                state, fmt::format("Add {} to {}", counted(std::ssize(nodes), "replica"), primary->name()),
                steps);
        });
    }
    const int perShard = 1 + growth.replicasEach;
    if (nodes.empty() || std::ssize(nodes) % perShard != 0) {
        return badInput("{} cannot form shards of {}.", counted(std::ssize(nodes), "node"),
                        counted(perShard, "node"));
    }
    const auto primaries = std::span(nodes).first(nodes.size() / perShard);
    const auto replicas = std::span(nodes).subspan(primaries.size());
    keepApart(primaries, replicas);
    for (std::size_t index = 0; index < replicas.size(); ++index) {
        steps.emplace_back(ReplicateStep{replicas[index], {primaries[index % primaries.size()]}});
    }
    Plan plan =
        Plan::make(state, fmt::format("Add {}", counted(std::ssize(primaries), "shard")), std::move(steps));
    plan.notes.emplace_back("A new shard holds no slots until you rebalance.");
    return plan;
}

Result<Plan> planRemoval(const ClusterState& state, const NodeId& nodeId) {
    const auto node = member(state, nodeId);
    if (!node) {
        return passOn(node);
    }
    const Node& leaving = **node;
    if (!leaving.slots.empty()) {
        return refuse("{} owns {}: {}", leaving.name(), counted(leaving.slots.size(), "slot"),
                      state.statusOf(nodeId).up()
                          ? "drain it first, or remove its whole shard, which drains it too."
                          : "fail it over to a replica first.");
    }
    std::map<const Node*, std::size_t> replicaCounts;
    for (const Shard& shard : state.shards) {
        if (const Node& primary = state.primaryOf(shard);
            !primary.slots.empty() && state.statuses[shard.primary].up()) {
            replicaCounts[&primary] = shard.replicas.size();
        }
    }
    std::vector<Step> steps;
    for (const Node* replica : state.topology->replicasOf(leaving)) {
        const auto home = std::ranges::min_element(replicaCounts, {}, [&](const auto& entry) {
            return std::tuple(separation(state, *replica, *entry.first) == 0, entry.second,
                              -separation(state, *replica, *entry.first));
        });
        if (home != replicaCounts.end() && state.statusOf(replica->id).up()) {
            ++home->second;
            steps.emplace_back(ReplicateStep{replica->ref(), ShardRef::of(*state.topology, *home->first)});
        }
    }
    steps.emplace_back(ForgetStep{leaving.ref()});
    return Plan::make(state, "Remove " + leaving.name(), std::move(steps));
}

Result<Plan> planShardRemoval(const ClusterState& state, const NodeId& nodeId) {
    const auto primary = primaryOfMember(state, nodeId);
    auto drain = primary.and_then([&](const Node* node) { return planDrain(state, node->id); });
    if (!drain) {
        return drain;
    }
    std::vector<Step> steps;
    for (const Node* replica : state.topology->replicasOf(**primary)) {
        steps.emplace_back(ForgetStep{replica->ref()});
    }
    const bool unprotected = !steps.empty() && !drain->steps.empty();
    steps.insert(steps.end(), drain->steps.begin(), drain->steps.end());
    steps.emplace_back(ForgetStep{(*primary)->ref()});
    Plan plan = Plan::make(state, "Remove the shard of " + (*primary)->name(), std::move(steps));
    if (unprotected) {
        plan.notes.emplace_back("The shard has no replica while its slots move. To keep them, drain it first "
                                "and remove its nodes afterwards.");
    }
    return plan;
}

Result<Plan> planReplicate(const ClusterState& state, const NodeId& nodeId, const NodeId& ofId) {
    const auto node = member(state, nodeId);
    const auto primary = node.and_then([&](const Node*) { return primaryOfMember(state, ofId); });
    if (!primary) {
        return passOn(primary);
    }
    if (*node == *primary || !(*node)->slots.empty()) {
        return refuse("{} {}.", (*node)->name(),
                      *node == *primary ? "cannot replicate itself" : "owns slots: drain it first");
    }
    return Plan::make(state, fmt::format("Attach {} to {}", (*node)->name(), (*primary)->name()),
                      {ReplicateStep{(*node)->ref(), ShardRef::of(*state.topology, **primary)}});
}

} // namespace slotscope
