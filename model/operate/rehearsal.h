#pragma once

#include "cluster/cluster_state.h"
#include "operate/operation.h"
#include "series/exhibit.h"

namespace slotscope {

/// How a plan went on a twin of the cluster.
struct Rehearsal {
    Outcome outcome;     ///< its `elapsed` is simulated time: an estimate for the real run
    StatePtr after;      ///< null if no node answers then
    std::string summary; ///< the outcome, the time and any loss, in a few sentences
    Exhibit memory;      ///< each node's before, at its peak and after, the nearest to its limit first
};

} // namespace slotscope
