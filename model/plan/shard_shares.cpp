#include "plan/shard_shares.h"

namespace slotscope {

std::vector<ShardShare> shardShares(const ClusterState& state, BalanceBy by) {
    const SlotMetric& metric = by == BalanceBy::Keys     ? state.slots.keys
                               : by == BalanceBy::Memory ? state.slots.memory
                                                         : state.slots.traffic;
    std::vector<ShardShare> shares;
    Figure total = 0;
    for (const Shard& shard : state.shards) {
        const SlotSet& slots = state.primaryOf(shard).slots;
        const Figure amount = by == BalanceBy::Slots ? Figure(slots.size()) : metric.sum(slots);
        total = total && amount ? Figure(*total + *amount) : std::nullopt;
        shares.push_back({shard.number, amount});
    }
    std::ranges::stable_sort(shares, std::greater(), &ShardShare::amount);
    if (total > 0) {
        for (ShardShare& share : shares) {
            share.overMean = *share.amount * static_cast<double>(shares.size()) / *total - 1;
            share.ofLargest = *share.amount / *shares.front().amount;
        }
    }
    return shares;
}

} // namespace slotscope
