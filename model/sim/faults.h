#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Kills or freezes a server. After the node timeout its peers fail it, and elect a replica in its place.
void stopServer(World& world, Server& server, Server::State state);

/// Restarts a killed server from its disk, or thaws a frozen one.
void resumeServer(World& world, Server& server);

/// Freezes a server until the command that it is busy with has ended.
void blockServer(World& world, Server& server);

/// Moves servers to a side of the network of their own, where clients reach them unless they are
/// `unreachable`.
void cutOff(World& world, const std::vector<Server*>& servers, bool unreachable);

/// Undoes every cutOff(). What clients sent meanwhile arrives now.
void mendNetwork(World& world);

/// Has each side of the network start or stop doubting each server.
void reviewHealth(World& world);

} // namespace slotscope::sim
