#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Does nothing if it fails.
Result<> startDrill(World& world, const Drill& drill);

/// Whether it still has an effect: a flush ends, and an open slot can be repaired.
bool isInForce(const World& world, const ActiveDrill& active);

void healDrills(World& world);

} // namespace slotscope::sim
