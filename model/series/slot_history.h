#pragma once

#include "series/timeline.h"

namespace slotscope {

/// Slots against time, reduced to as many rows as a screen has room for.
struct SlotHistory {
    struct Order {
        SlotFrame::Layer layer = SlotFrame::Layer::Keys;
        bool change = false; ///< a minute, in place of the figure itself
        SlotRange slots{0, kSlotCount - 1};
        int rows = 1;
        Duration span = 5min; ///< back from the newest frame

        bool operator==(const Order&) const = default;
    };

    /// The slot of a row that is furthest from zero, so that a single hot one shows.
    struct Peak {
        float value = 0; ///< NaN if no slot of the row is known
        Slot slot = 0;
    };

    /// One reading, and the time that it stands for. Time between strips is a gap.
    struct Strip {
        TimePoint from;
        TimePoint to;
        SlotMetric::Basis basis = SlotMetric::Basis::Unavailable;
        std::vector<Peak> peaks;
    };

    /// Readings further apart than this have a gap between them.
    static constexpr Duration kLongestStep = 45s;

    Order order;               ///< with no more rows than slots
    std::vector<Strip> strips; ///< oldest first, all in the newest one's unit
    SlotMetric::Unit unit = SlotMetric::Unit::Keys;
    double top = 1; ///< the end of the colour scale

    static SlotHistory of(const Timeline& timeline, Order order);

    SlotRange slotsOf(int row) const;
    int rowOf(Slot slot) const;
    /// Null in a gap.
    const Strip* stripAt(TimePoint time) const;
    /// From -1 to 1, by the square root, so that the hottest slot does not wash out the rest.
    double place(double value) const;
    std::string format(double value, SlotMetric::Basis basis) const;
};

} // namespace slotscope
