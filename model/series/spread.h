#pragma once

#include "series/timeline.h"

namespace slotscope {

/// Many series, reduced to what a chart can show.
struct Spread {
    std::vector<int> outliers; ///< indexes of the series whose means lie furthest from the median, ascending
    std::vector<Sample> band;  ///< the least and the greatest of all the others
};

Spread spreadOf(const Timeline& timeline, const std::vector<SeriesKey>& keys, TimePoint since, int outliers);

} // namespace slotscope
