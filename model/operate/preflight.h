#pragma once

#include "operate/run.h"
#include "plan/evidence.h"
#include "plan/plan.h"

namespace slotscope {

/// How the connections of every applier begin their names, so that CLIENT LIST reveals a rival.
inline constexpr std::string_view kApplierPrefix = "slotscope-apply:";

struct Preflight {
    ClusterState state; ///< with the key counts of the slots that are to move
    Evidence evidence;
    Checks checks;
};

/// Reads the cluster afresh and judges the plan against it. It changes nothing.
Result<Preflight> preflight(Run& run, const Plan& plan);

} // namespace slotscope
