#pragma once

#include "widgets/guide/goal.h"

namespace slotscope {

/// The plan that usually comes next, once one is done.
struct Sequel {
    QString caption;
    PlanOrder order;
};

/// The way back from a failover or an evacuation. Its order needs nothing but a state.
std::optional<Sequel> wayBackFrom(const Plan& plan);
/// That, or the rebalance that fills new shards.
std::optional<Sequel> sequelOf(const Plan& plan);

} // namespace slotscope
