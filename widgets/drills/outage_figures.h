#pragma once

#include "sim/drill.h"

namespace slotscope {

/// Those of the outages that still last.
SlotSet slotsDown(const std::vector<Outage>& outages);
/// How long any slot has been unavailable. Outages that overlap count once; they come oldest first.
Duration timeDown(const std::vector<Outage>& outages, TimePoint now);

} // namespace slotscope
