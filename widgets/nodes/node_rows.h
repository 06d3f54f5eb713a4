#pragma once

#include "cluster/cluster_state.h"
#include "widgets/parts/table_model.h"

namespace slotscope {

enum class NodeGrouping { ByShard, ByHost };

std::vector<TableColumn> nodeColumns();
/// Keyed by node id.
std::vector<TableRow> nodeRows(const ClusterState& state, NodeGrouping grouping);

/// Whether it answers, and since when it has not.
Cell reachCell(const ClusterState& state, const Node& node);
/// How far a replica is behind; empty for a primary.
Cell lagCell(const ClusterState& state, const Node& node);

} // namespace slotscope
