#pragma once

#include "link/courier.h"
#include "monitor/measure_order.h"

namespace slotscope {

/// Blocking: the slots' figures as they are now.
SlotData measureSlots(Courier& courier, const ClusterState& state, const MeasureOrder& order);

/// Blocking: those of `slots` in which `node` holds keys, whether or not it owns them, and how many.
Result<std::map<Slot, std::int64_t>> countKeys(Courier& courier, const ClusterState& state, const Node& node,
                                               const SlotSet& slots);

} // namespace slotscope
