#pragma once

#include "operate/key_sizes.h"
#include "operate/run.h"
#include "plan/plan.h"

namespace slotscope {

/// How the connections of every applier begin their names, so that CLIENT LIST reveals a rival.
inline constexpr std::string_view kApplierPrefix = "slotscope-apply:";

struct Preflight {
    ClusterState state; ///< with the figures of the slots that are to move
    Evidence evidence;
    KeySizes sizes;
    Checks checks;
};

enum class Sizing { Deferred, Now };

/// Reads the cluster afresh and judges the plan against it. It changes nothing.
Result<Preflight> preflight(Run& run, const Plan& plan, Sizing sizing);

} // namespace slotscope
