#pragma once

#include "cluster/cluster_state.h"
#include "widgets/parts/data_table.h"

namespace slotscope {

/// A table to pick a node from. A row's key is its node's id.
DataTable* makeMemberTable(const QString& objectName, const QString& purpose);
std::vector<TableRow> memberChoices(const ClusterState& state, bool withSlotOwners);

} // namespace slotscope
