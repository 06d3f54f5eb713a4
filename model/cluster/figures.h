#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// What a shard, or a whole cluster, holds and serves. A sum with an unknown part is unknown.
struct Figures {
    int slots = 0;
    Figure keys; ///< on primaries, like the memory
    Figure memory;
    Figure maxMemory; ///< unknown without a limit
    Figure ops;       ///< all that primaries run, and the reads that replicas serve
    Figure reads;
    Figure writes;
};

/// An unknown part makes the total unknown.
void addTo(Figure& total, Figure part);

Figures shardFigures(const ClusterState& state, const Shard& shard);
/// Primaries that are down and own no slots do not count.
Figures clusterFigures(const ClusterState& state);

/// Among the nodes that answered the last poll.
std::optional<Duration> slowestReply(const ClusterState& state);

struct ReplicaLink {
    enum class State { Online, Syncing, Disconnected, Unknown };
    State state = State::Unknown;
    /// How much of its primary's stream it has yet to apply. The two are read a moment apart.
    Figure lagBytes;

    /// "in sync", "1.20 KiB behind", "syncing", "link down" or "unknown".
    std::string toString() const;
};

ReplicaLink replicaLink(const ClusterState& state, const Node& replica);

} // namespace slotscope
