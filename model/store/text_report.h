#pragma once

#include "series/comparison.h"
#include "series/observation.h"

namespace slotscope {

// Plain text in aligned columns, for a terminal or a ticket.

/// The rows alone, indented, with the names that they have.
std::string exhibitText(const Exhibit& exhibit);
/// Every finding with its evidence, and what was not checked, with the names that they have.
std::string diagnosisText(const Observation& observation);

/// To paste into a ticket: where and when, health, totals, shards, the latest events and the findings.
std::string summaryText(const Observation& observation, bool withKeyNames = false);
std::string comparisonText(const ClusterState& before, const ClusterState& after);

/// "10.0.0.1:6379 at 2026-03-01T14:05:09+01:00", and what kind of origin it has unless that is live.
std::string describeMoment(const ClusterState& state);

} // namespace slotscope
