#pragma once

#include "link/transport.h"
#include "sim/world.h"

namespace slotscope::sim {

std::unique_ptr<Connection> connectTo(World& world, const Address& address);

} // namespace slotscope::sim
