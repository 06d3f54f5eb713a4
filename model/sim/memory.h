#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Where a server's memory goes, in bytes.
struct Memory {
    std::int64_t startup = 0;
    std::int64_t keys = 0;
    std::int64_t backlog = 0;
    std::int64_t clients = 0;
    std::int64_t replicas = 0; ///< what slow ones have yet to be sent; maxmemory leaves it out

    std::int64_t limited() const { return startup + keys + backlog + clients; }
    std::int64_t used() const { return limited() + replicas; }
};

Memory memoryOf(const World& world, const Server& server);

/// Whether it is over its limit, and may not evict.
bool isFull(const World& world, const Server& server);

/// To call after a primary's keys have grown: it evicts or stops taking writes, and notes its peak.
void afterGrowth(World& world, Server& primary);

/// The most that it has used since it started.
std::int64_t notePeak(const World& world, Server& server);

/// To call before a primary gives keys up, as its replicas do the same.
void noteShardPeak(World& world, Server& primary);

} // namespace slotscope::sim
