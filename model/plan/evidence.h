#pragma once

#include "cluster/cluster_state.h"

#include <set>

namespace slotscope {

struct BigKey {
    std::string name; ///< private bytes
    Slot slot = 0;
    double bytes = 0;
};

/// A node outside the cluster, as it describes itself.
struct Newcomer {
    NodeRef node;
    std::shared_ptr<const Info> info;
    NodesView view;
};

/// What the checks need to know beyond a cluster's state. Gathering it changes nothing.
struct Evidence {
    /// Who else is changing the cluster, a sentence each.
    std::vector<std::string> rivals;
    /// The commands that a plan needs and a node, by its name, will not run.
    std::map<std::string, std::vector<std::string>> deniedCommands;
    /// Why a node cannot take part in an atomic migration that its version has.
    std::map<NodeId, std::string> atomicObstacles;
    /// Why a source could not hand its target a key, a sentence each.
    std::vector<std::string> linkFaults;
    /// The largest keys of the slots that move the classic way, largest first; unset until they have been
    /// sized.
    std::optional<Result<std::vector<BigKey>>> bigKeys;
    /// The nodes that have yet to join.
    std::map<NodeId, Result<Newcomer>> newcomers;
    std::set<NodeId> withoutMasterauth; ///< of those, where the members have one
    /// For a forced failover, how many of the replica's keys are in its shard's slots.
    std::map<NodeId, std::int64_t> keysInShard;
    /// The replicas that cannot be elected just yet.
    std::map<NodeId, Duration> electionWaits;
};

} // namespace slotscope
