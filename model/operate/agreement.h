#pragma once

#include "operate/run.h"

namespace slotscope {

/// Which answering node, if any, still sees another owner for some slot than the rest do.
std::string mapDisagreement(const ClusterState& state);

/// Likewise for the role of any answering node, and then for the slots.
std::string roleDisagreement(const ClusterState& state, const std::vector<NodesView>& views);

/// Waits until it is safe for a node to raise its config epoch: the primaries agree on the map and on each
/// other's epochs, and no two share one. A node that rises with a stale claim wins that slot back, and its
/// rightful owner then deletes the keys.
Result<ClusterState> awaitSafeEpochs(Run& run);

} // namespace slotscope
