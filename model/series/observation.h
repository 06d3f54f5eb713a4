#pragma once

#include "cluster/cluster_state.h"
#include "series/timeline.h"

namespace slotscope {

/// A moment and the series that lead up to it: all that a screen shows, and all that a snapshot holds.
struct Observation {
    StatePtr state;
    Timeline timeline;
};

} // namespace slotscope
