#pragma once

#include "plan/plan.h"

namespace slotscope {

enum class BalanceBy { Slots, Keys, Memory, Load };
inline constexpr std::array<std::string_view, 4> kBalanceByNames{"slots", "keys", "memory", "load"};

/// Evens the shards out, empty primaries included. The plan has no steps if they are within 5% already.
Result<Plan> planRebalance(const ClusterState& state, BalanceBy by);

/// Spreads all of a primary's slots over the other shards, filling the emptiest first.
Result<Plan> planDrain(const ClusterState& state, const NodeId& primaryId);

} // namespace slotscope
