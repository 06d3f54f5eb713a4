#pragma once

#include "diagnose/rule.h"

namespace slotscope {

const std::vector<Rule>& allRules();
/// The code as the rules spell it, or an error that lists them.
Result<std::string> findingCode(std::string_view typed);

/// Runs every rule on one moment. `timeline` is its past, and may be empty.
Diagnosis diagnose(const ClusterState& state, const Timeline& timeline = {});

} // namespace slotscope
