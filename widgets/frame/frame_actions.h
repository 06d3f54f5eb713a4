#pragma once

#include "widgets/search/search_hits.h"

#include <vector>

class QKeySequence;
class QPushButton;

namespace slotscope {

class ClusterFrame;

/// The keys press it at once. A button's own shortcut waits 100 ms, and what is typed meanwhile goes astray.
void bindKeys(QPushButton* button, const QKeySequence& keys);

/// What the search box can do in this frame now. Each presses a button that the frame has, and none applies a
/// plan or lifts the lock.
std::vector<SearchHit> actionsOf(ClusterFrame& frame);

} // namespace slotscope
