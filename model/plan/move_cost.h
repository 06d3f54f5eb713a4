#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// The memory that `slots` take on their owner: from the slot data, else by their share of its keys.
Figure bytesInSlots(const ClusterState& state, const Node& owner, const SlotSet& slots);

/// How long MIGRATE keeps a source busy with this much, before any has been timed.
Duration migrateTime(double keys, double bytes);

} // namespace slotscope
