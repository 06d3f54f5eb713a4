#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Turns the workload's writes into new keys once a second, for as long as any of them makes one.
void keepGrowing(World& world);

/// Forgets the writes that a replica has not received, as it becomes the primary.
void loseUnreplicatedWrites(World& world, Server& replica);

/// Deletes all of a primary's keys, and returns how long that takes.
Duration flush(World& world, Server& primary);

} // namespace slotscope::sim
