#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Raises a node's config epoch above all that it knows of, without a vote, unless it is the highest already.
void bumpEpoch(World& world, Server& server);

/// Makes `server` a replica. One that comes from another shard drops its keys and copies the primary's.
void follow(World& world, Server& server, Server& primary);

/// Gives a replica its primary's slots, under a new epoch. The others learn of it by gossip.
void promote(World& world, Server& replica);

/// Whether more than half of the primaries with slots can hear the asker, and vote.
bool hasQuorum(const World& world, const Server& asker);

} // namespace slotscope::sim
