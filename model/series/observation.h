#pragma once

#include "cluster/cluster_state.h"
#include "series/finding.h"
#include "series/timeline.h"

namespace slotscope {

/// A moment, the series that lead up to it, and its findings: all that a screen shows, and all that a
/// snapshot holds.
struct Observation {
    StatePtr state;
    Timeline timeline;
    std::shared_ptr<const Diagnosis> diagnosis = std::make_shared<Diagnosis>();
    bool catchingUp = false; ///< a demo on its way through its past, which it lives at once on opening
};

} // namespace slotscope
