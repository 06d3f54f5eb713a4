#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Brings a server's counters, and its shard's replication, up to now.
void countLoad(World& world, Server& server);

/// Shares the workload out anew, after slots, roles, free memory or the health of nodes have changed.
void routeClients(World& world);

/// Commands a second, over the last second.
Work currentRate(const World& world, const Server& server);

/// The commands that a hot spot brings to a server between two of the workload's seconds.
Work spotWork(const Server& server, const HotSpot& spot, double from, double to);

/// The commands on one of its shard's slots since the slot arrived or the statistics were reset.
Work slotWork(const World& world, const Server& server, Slot slot);

/// The connections that the workload wants at this many commands a second, and those that there is room for.
double wantedClients(Work rate);
double roomForClients(const Server& server);

void resetStatistics(World& world, Server& server);

/// Whether a replica believes that it is receiving its primary's writes.
bool linkIsUp(World& world, const Server& replica);

} // namespace slotscope::sim
