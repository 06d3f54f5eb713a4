#pragma once

#include "cluster/cluster_state.h"
#include "store/document.h"

namespace slotscope {

/// Without `withKeyNames`, each key name becomes an alias that is the same throughout: key-1, key-2.
QJsonObject stateJson(const ClusterState& state, bool withKeyNames);
ClusterState readState(const Field& field);

/// One entry a slot, null where unknown; or null if the metric is unavailable.
QJsonValue slotValuesJson(const SlotMetric& metric);
std::string_view unitName(SlotMetric::Unit unit);

} // namespace slotscope
