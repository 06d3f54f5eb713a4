#pragma once

#include "link/courier.h"

namespace slotscope {

/// Blocking: commands a second for each slot, from `duration` of MONITOR on each node in turn. Values are
/// discarded as they arrive. It is refused, before any node is sampled, if one is too busy or too full for
/// it.
Result<SlotMetric> sampleTraffic(Courier& courier, const ClusterState& state, Duration duration);

/// The slot of the key in one line of MONITOR's output, if its command is a read or, unless `readsOnly`, a
/// write.
std::optional<Slot> monitoredSlot(std::string_view line, bool readsOnly);

} // namespace slotscope
