#include "sim/load.h"

namespace slotscope::sim {
namespace {

Work workBetween(const World& world, const Server& server, double from, double to) {
    const Work demand = world.workload.demand(to, server.noise) - world.workload.demand(from, server.noise);
    // A replica replays the very writes that its primary took.
    const Noise shard = world.servers[server.isPrimary() ? server.index : server.self().primary].noise;
    const double writes = server.isPrimary() ? demand.writes
                                             : world.workload.demand(to, shard).writes -
                                                   world.workload.demand(from, shard).writes;
    return {demand.reads * server.load.readShare, server.load.takesWrites ? writes : 0};
}

void countOwnLoad(World& world, Server& server) {
    Load& load = server.load;
    const double now = world.workload.seconds(world.now());
    if (load.slotShare > 0 && now > load.countedUntil) {
        const Work perShare = workBetween(world, server, load.countedUntil, now);
        const Work work = perShare * load.slotShare;
        load.perShare = load.perShare + perShare;
        load.lifetime = load.lifetime + work;
        server.statistics.work = server.statistics.work + work;
        if (server.isPrimary()) {
            server.data->offset += world.workload.cost({.writes = work.writes}).bytesIn;
        }
    }
    load.countedUntil = now;
}

bool servesReads(const World& world, const Server& server) {
    return server.running() && server.syncedAt <= world.now();
}

} // namespace

void countLoad(World& world, Server& server) {
    countOwnLoad(world, world.primaryOf(server));
    countOwnLoad(world, server);
}

void routeClients(World& world) {
    std::vector<int> readers(world.servers.size());
    for (Server& server : world.servers) {
        countOwnLoad(world, server);
        if (!server.isPrimary() && servesReads(world, server)) {
            ++readers[server.self().primary];
        }
    }
    for (Server& server : world.servers) {
        const Server& primary = world.primaryOf(server);
        const int replicas = readers[primary.index];
        const double onReplicas = replicas == 0 ? 0 : world.scenario.traffic.replicaReadShare;
        Load& load = server.load;
        if (load.slots != server.shardSlots()) {
            for (const Slot slot : (server.shardSlots() - load.slots).list()) {
                server.statistics.slotSince[slot] = load.perShare;
            }
        }
        load.slots = server.shardSlots();
        load.slotShare = servesReads(world, server) ? world.catalog.traffic(load.slots) : 0;
        load.readShare = server.isPrimary() ? 1 - onReplicas : onReplicas / std::max(replicas, 1);
        load.takesWrites = primary.running();
    }
}

Work currentRate(const World& world, const Server& server) {
    const double now = world.workload.seconds(world.now());
    return world.workload.running() ? workBetween(world, server, now - 1, now) * server.load.slotShare
                                    : Work();
}

Work slotWork(const World& world, const Server& server, Slot slot) {
    const Statistics& statistics = server.statistics;
    const auto arrival = statistics.slotSince.find(slot);
    const Work since = arrival == statistics.slotSince.end() ? statistics.perShareSince : arrival->second;
    return (server.load.perShare - since) * world.catalog.traffic(SlotRange{slot, slot});
}

void resetStatistics(World& world, Server& server) {
    countLoad(world, server);
    server.statistics = {.perShareSince = server.load.perShare};
}

bool linkIsUp(World& world, const Server& replica) {
    return replica.state != Server::State::Killed && replica.syncedAt <= world.now() &&
           world.primaryOf(replica).state != Server::State::Killed;
}

} // namespace slotscope::sim
