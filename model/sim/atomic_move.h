#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Starts a migration that the servers carry out by themselves: the source keeps every key while the target
/// receives a copy, and then the slots change hands at once.
const AtomicMove& startAtomicMove(World& world, Server& source, Server& target, const SlotSet& slots);

/// Those of a node's migrations that have not ended.
std::vector<AtomicMove*> activeMoves(const Server& server);

/// Discards what was copied. On Redis only the target can do so for good: it tries again after a failure.
void cancelAtomicMove(World& world, AtomicMove& move, const Server& canceller);

/// The partial copies that a target holds.
Tally arrivingKeys(const Server& target);
std::int64_t arrivingKeys(const World& world, const Server& target, Slot slot);

} // namespace slotscope::sim
