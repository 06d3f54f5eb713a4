#pragma once

#include "monitor/inspector.h"

namespace slotscope {

/// Blocking: all that the rules need, in a few seconds: every primary's view, rates, slow logs, settings,
/// slot figures and a key survey. `inspector` must work over `courier`.
Result<ClusterState> gatherCheckup(Courier& courier, Inspector& inspector);

} // namespace slotscope
