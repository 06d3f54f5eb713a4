#pragma once

#include "plan/plan.h"
#include "series/observation.h"

namespace slotscope {

/// Diagnoses it and works out what screens and reports show, so that what opens cannot crash later.
void showEverything(const Observation& observation);

/// Previews and checks it.
void weighPlan(const Plan& plan, const ClusterState& state);

/// Makes the plans that need no choices, and weighs them.
void planEverything(const ClusterState& state);

} // namespace slotscope
