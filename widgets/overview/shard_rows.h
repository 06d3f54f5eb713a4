#pragma once

#include "series/observation.h"
#include "widgets/parts/table_model.h"

namespace slotscope {

std::vector<TableColumn> shardColumns();
/// Keyed by shard number.
std::vector<TableRow> shardRows(const Observation& observation);

} // namespace slotscope
