#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Kills or freezes a server. After the node timeout its peers fail it, and elect a replica in its place.
void stopServer(World& world, Server& server, Server::State state);

/// Restarts a killed server from its disk, or thaws a frozen one.
void resumeServer(World& world, Server& server);

} // namespace slotscope::sim
