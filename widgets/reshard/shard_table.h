#pragma once

#include "cluster/cluster_state.h"
#include "widgets/parts/data_table.h"

namespace slotscope {

/// A table to pick a shard from. A row's key is its shard's number.
DataTable* makeShardTable(const QString& objectName, const QString& purpose);
std::vector<TableRow> shardChoices(const ClusterState& state);

} // namespace slotscope
