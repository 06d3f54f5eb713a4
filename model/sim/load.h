#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Brings a server's counters, and its shard's replication offset, up to now.
void countLoad(World& world, Server& server);

/// Shares the workload out anew, after slots, roles or the health of nodes have changed.
void routeClients(World& world);

/// Commands a second, over the last second.
Work currentRate(const World& world, const Server& server);

/// The commands on one of its shard's slots since the slot arrived or the statistics were reset.
Work slotWork(const World& world, const Server& server, Slot slot);

void resetStatistics(World& world, Server& server);

/// Whether a replica is receiving its primary's writes.
bool linkIsUp(World& world, const Server& replica);

} // namespace slotscope::sim
