#pragma once

#include "link/loop_clock.h"
#include "monitor/monitor.h"

namespace slotscope {

inline constexpr Duration kDemoPast = Timeline::kFineSpan;

/// Lets a new monitor of a simulated cluster live through `kDemoPast` at once. It runs on the I/O loop.
void liveThroughPast(Monitor& monitor, LoopClock& clock, std::size_t nodes);

} // namespace slotscope
