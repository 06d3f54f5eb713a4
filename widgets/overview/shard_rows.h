#pragma once

#include "series/observation.h"
#include "widgets/parts/table_model.h"

namespace slotscope {

inline constexpr int kMostShardsInOrder = 8;
inline constexpr int kStandoutColumn = 2;
inline constexpr int kShardBarColumn = 7;
inline constexpr int kShardTrendColumn = 9;

std::vector<TableColumn> shardColumns();
/// Keyed by shard number.
/// With more than kMostShardsInOrder, those that stand out come first.
std::vector<TableRow> shardRows(const Observation& observation);

} // namespace slotscope
