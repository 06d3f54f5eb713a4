#pragma once

#include "diagnose/subjects.h"

namespace slotscope {

struct SlowEntry {
    const Node* node = nullptr;
    const SlowCommand* command = nullptr;
    Duration age{}; ///< by that node's own clock
};

Duration ageOf(const NodeStatus& status, const SlowCommand& command);
/// Every node's slow log as one, the newest first.
std::vector<SlowEntry> mergedSlowLog(const ClusterState& state);
Exhibit slowLogExhibit(const ClusterState& state, const std::vector<SlowEntry>& entries);

/// The servers' own percentiles for each command, beside the measured round trip.
Exhibit latencyExhibit(const ClusterState& state, const NodeList& nodes);

} // namespace slotscope
