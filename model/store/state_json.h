#pragma once

#include "cluster/cluster_state.h"
#include "store/slots_json.h"

namespace slotscope {

/// With the names that `state` has: aliases are the caller's business.
QJsonObject stateJson(const ClusterState& state, SlotValues form);
/// Of that `kind`, unless it was a list of nodes.
ClusterState readState(const Field& field, Origin::Kind kind);

} // namespace slotscope
