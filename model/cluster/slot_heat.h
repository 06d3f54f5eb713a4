#pragma once

#include "cluster/slot_metric.h"

namespace slotscope {

/// Maps a slot's figure to a place on a colour scale that starts at zero.
struct HeatScale {
    double top = 1;
    bool clipped = false; ///< some slots lie above the top

    /// One hot slot does not wash out the rest, and the noise of an even spread does not look like skew.
    static HeatScale of(const SlotMetric& metric);
    /// 0 to 1.
    double place(double value) const;
};

/// Up to `count` slots with a figure above zero, the heaviest first.
std::vector<Slot> heaviestSlots(const SlotMetric& metric, int count);

} // namespace slotscope
