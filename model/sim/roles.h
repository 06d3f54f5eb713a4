#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Raises a node's config epoch above all that it knows of, without a vote, unless it is the highest already.
void bumpEpoch(World& world, Server& server);

/// Makes `server` a replica. One that comes from another shard drops its keys and copies the primary's.
void follow(World& world, Server& server, Server& primary);

/// Gives a replica its primary's slots, under a new epoch. The others learn of it by gossip.
void promote(World& world, Server& replica, std::optional<std::uint64_t> votedEpoch = {});

/// Asks for votes, and promotes the replica once they are back. That round trip is what keeps a failover from
/// taking back a slot that has just moved: either the replica hears of the move first, or the slot's new
/// owner has heard of the election and outbids it.
void standForElection(World& world, Server& replica);

/// Whether more than half of the primaries with slots can hear the asker, and vote.
bool hasQuorum(const World& world, const Server& asker);

} // namespace slotscope::sim
