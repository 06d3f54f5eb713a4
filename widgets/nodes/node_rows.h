#pragma once

#include "cluster/cluster_state.h"
#include "widgets/parts/table_model.h"

namespace slotscope {

enum class NodeGrouping { ByShard, ByHost };

struct NodeMember {
    int node = 0; ///< an index into the state's nodes
    int shard = 0;
};

/// By shard, each primary comes before its replicas, and the nodes that are in no shard come last.
std::vector<NodeMember> membersOf(const ClusterState& state, NodeGrouping grouping);

enum class NodeColumn {
    Host,
    Shard,
    Node,
    Status,
    RoundTrip,
    Lag,
    Commands,
    Memory,
    Clients,
    HitRate,
    Persistence
};

std::vector<TableColumn> nodeColumns();
/// Keyed by node id.
std::vector<TableRow> nodeRows(const ClusterState& state, NodeGrouping grouping);

/// Whether it answers, and since when it has not.
Cell reachCell(const ClusterState& state, const Node& node);
/// How far a replica is behind; empty for a primary.
Cell lagCell(const ClusterState& state, const Node& node);

} // namespace slotscope
