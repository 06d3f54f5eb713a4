#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Opens and closes the world's outages to fit what its servers serve now.
void trackOutages(World& world);

} // namespace slotscope::sim
