#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// The state that CLUSTER NODES output or a nodes.conf describes, as people pass it on: among prompts and
/// prose, quoted, or indented. Its time is that of the latest pong in it, or else `now`. A primary that
/// claims slots which another has won is listed as dissenting.
Result<ClusterState> readPastedNodes(std::string_view text, const std::string& name, TimePoint now);

} // namespace slotscope
