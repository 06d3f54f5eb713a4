#pragma once

#include "series/timeline.h"

namespace slotscope {

/// Each slot's counted traffic as the mean of the timeline's fine span, since peaks wander and a plan lasts.
/// With too few readings, or a sample, it is `current`.
SlotMetric meanTraffic(const Timeline& timeline, const SlotMetric& current);

} // namespace slotscope
