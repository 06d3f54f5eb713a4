#pragma once

#include "diagnose/subjects.h"

namespace slotscope {

/// How often a node gives errors of that code, such as "MOVED".
double errorRate(const Rates& rates, std::string_view code);

Exhibit errorExhibit(const ClusterState& state, const NodeList& nodes);
/// Each shard's reads and writes, its primary against its replicas.
Exhibit readSplitExhibit(const ClusterState& state);
Exhibit replicationExhibit(const ClusterState& state, const NodeList& replicas);
Exhibit cacheExhibit(const ClusterState& state, const NodeList& nodes);

} // namespace slotscope
