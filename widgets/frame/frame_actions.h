#pragma once

#include "widgets/search/search_hits.h"

#include <vector>

namespace slotscope {

class ClusterFrame;

/// What the search box can do in this frame now. Each presses a button that the frame has, and none applies a
/// plan or lifts the lock.
std::vector<SearchHit> actionsOf(ClusterFrame& frame);

} // namespace slotscope
