#pragma once

#include "plan/check_list.h"
#include "plan/plan.h"

namespace slotscope {

/// Judges the unfinished part of a plan. Pure: all that it knows is in its arguments.
Checks checkPlan(const Plan& plan, const ClusterState& state, const Evidence& evidence,
                 const ApplyOptions& options);

bool allPass(const Checks& checks);

/// Refuses a name that `--accept` cannot take.
Result<> validateAccepted(const std::set<std::string>& names);

inline constexpr auto kPlanAgain = "Make a new plan from the cluster as it is now.";

/// Fails `target-version` unless `to` can read the keys of `from`.
void requireReadableKeys(CheckList& list, const NodeRef& node, const ServerVersion& to,
                         const ServerVersion& from, std::string remedy);

/// Fails `nodes-up` unless the node answers with its figures.
bool requireUp(CheckList& list, const Node& node);

} // namespace slotscope
