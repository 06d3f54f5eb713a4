#pragma once

#include "cluster/node_status.h"
#include "cluster/slot_metric.h"
#include "cluster/topology.h"

namespace slotscope {

/// Where a node runs, in its user's words, for when its address does not tell.
struct Place {
    std::string host;
    std::string zone;
};

using Labels = std::map<NodeId, Place>;

struct Origin {
    enum class Kind {
        Live,
        Simulated,
        Snapshot,
        Past,     ///< a moment from a cluster's history
        NodeList, ///< saved CLUSTER NODES text: a map without figures
    };
    Kind kind = Kind::Live;
    std::string name;
    bool simulatedData = false; ///< also true for a snapshot of a simulated cluster

    std::shared_ptr<const Labels> labels = std::make_shared<Labels>();

    std::string seed;      ///< the first address given, for when `name` is a saved connection's
    std::string colour;    ///< a saved connection's: red, amber, green, blue, purple, or empty
    bool readOnly = false; ///< a saved connection's: no plan applies and MONITOR is not run

    bool canOperate() const { return kind == Kind::Live || kind == Kind::Simulated; }
};

/// A primary and its replicas.
struct Shard {
    int number = 0;  ///< from 1; it stays with the shard through failovers, and picks its colour
    int primary = 0; ///< an index into the state's nodes, like the replicas
    std::vector<int> replicas;

    std::string name() const { return fmt::format("Shard {}", number); }
};

/// A node whose slot map differs from the merged one.
struct Dissent {
    NodeId node;
    SlotSet slots;
};

/// Slots are being moved right now, by Slotscope, another tool or a cloud provider.
struct MoveActivity {
    TimePoint since; ///< when it was first seen
    SlotSet moved;
    SlotSet moving;

    /// "120 slots moved so far, 32 under way"
    std::string progress() const;
};

/// One moment of a cluster. Shared as a pointer to const, so any thread may read it.
struct ClusterState {
    Origin origin;
    TimePoint time;
    std::shared_ptr<const Topology> topology = std::make_shared<Topology>();
    std::vector<NodeStatus> statuses; ///< in the order of nodes()
    std::vector<Shard> shards;        ///< by number
    std::vector<Dissent> dissent;
    SlotData slots;
    std::optional<MoveActivity> move;

    const std::vector<Node>& nodes() const { return topology->nodes(); }
    const Node& primaryOf(const Shard& shard) const { return nodes()[shard.primary]; }
    /// A blank status for an unknown id.
    const NodeStatus& statusOf(std::string_view id) const;
    const Shard* shardOf(std::string_view id) const;
    const Shard* shardNumbered(int number) const;
};

using StatePtr = std::shared_ptr<const ClusterState>;

/// A failover moves none.
SlotSet slotsThatChangedShard(const ClusterState& before, const ClusterState& after);

/// Groups the nodes into shards. A shard that shares a member with one in `before` keeps that number.
std::vector<Shard> groupShards(const Topology& topology, const ClusterState* before = nullptr);

} // namespace slotscope
