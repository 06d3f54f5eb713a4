#pragma once

#include "plan/rebalance_planner.h"

namespace slotscope {

/// How much one shard holds of what a rebalance evens out.
struct ShardShare {
    int shard = 0; ///< its number
    Figure amount;
    Figure overMean; ///< 0.2 for a fifth above the mean; unknown if any shard's amount is
    Figure ofLargest;
};

/// The largest first.
std::vector<ShardShare> shardShares(const ClusterState& state, BalanceBy by);

} // namespace slotscope
