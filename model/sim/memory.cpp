#include "sim/memory.h"

#include "sim/atomic_move.h"
#include "sim/load.h"

namespace slotscope::sim {

Memory memoryOf(const World& world, const Server& server) {
    Memory memory{.startup = server.setup.overheadBytes.value_or(1'650'000),
                  .keys = server.keys().total().bytes + arrivingKeys(server).bytes};
    if (!server.setup.overheadBytes) {
        // Client buffers hold a moment's replies, and swell with the long pipelines of a batch of writes.
        const Work rate = currentRate(world, server);
        memory.backlog = server.data->writes > 0 ? 1 << 20 : 0;
        memory.clients = 20'000 + std::llround(0.5 * world.workload.cost(rate).bytesOut +
                                               12 * world.workload.cost({.writes = rate.writes}).bytesIn);
    }
    for (const ServerIndex index : world.slowReplicas) {
        if (const Server& replica = world.servers[index];
            replica.self().primary == server.index && !replica.replication.cutSince) {
            memory.replicas +=
                std::llround(world.workload.cost({.writes = replica.replication.behind}).bytesIn);
        }
    }
    return memory;
}

bool isFull(const World& world, const Server& server) {
    if (server.setup.maxMemory == 0 || server.evicts()) {
        return false;
    }
    // Without the clients' buffers, which shrink once writes are refused.
    const Memory memory = memoryOf(world, server);
    return memory.limited() - memory.clients > server.setup.maxMemory;
}

void afterGrowth(World& world, Server& primary) {
    // Redis lets an atomic import run past the limit, and evicts afterwards.
    if (primary.evicts() && (primary.isValkey() || arrivingKeys(primary).keys == 0)) {
        const std::int64_t excess = memoryOf(world, primary).limited() - primary.setup.maxMemory;
        primary.statistics.evictedKeys += primary.keys().evict(excess).keys;
    } else if (primary.load.refusal == Load::Refusal::None && isFull(world, primary)) {
        world.changed();
    }
    notePeak(world, primary);
}

std::int64_t notePeak(const World& world, Server& server) {
    server.peakMemory = std::max(server.peakMemory, memoryOf(world, server).used());
    return server.peakMemory;
}

void noteShardPeak(World& world, Server& primary) {
    notePeak(world, primary);
    for (Server* replica : world.replicasOf(primary)) {
        notePeak(world, *replica);
    }
}

} // namespace slotscope::sim
