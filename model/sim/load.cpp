#include "sim/load.h"

#include "sim/memory.h"

namespace slotscope::sim {
namespace {

// How long clients go on with a slot map that has changed.
constexpr double kStaleMapSeconds = 0.1;
// A slow replica applies this share of the writes, until it is so far behind that its primary holds back.
constexpr double kSlowReplicaPace = 0.2;
constexpr double kSlowReplicaLimitBytes = 32 << 20;

/// What a slot with all the traffic would bring.
Work workPerShare(const World& world, const Server& server, double from, double to) {
    const Work demand = world.workload.demand(to, server.noise) - world.workload.demand(from, server.noise);
    // A replica replays the very writes that its primary took.
    const Noise shard = world.primaryOf(server).noise;
    const double writes = server.isPrimary() ? demand.writes
                                             : world.workload.demand(to, shard).writes -
                                                   world.workload.demand(from, shard).writes;
    return Work{demand.reads, writes} * server.load.part;
}

/// 1 for a kind of command that the server runs, and 0 for one that it refuses.
Work accepted(const Load& load) {
    return {load.refusal == Load::Refusal::ClusterDown ? 0.0 : 1.0,
            load.refusal == Load::Refusal::None ? 1.0 : 0.0};
}

void countErrors(const World& world, Server& server, Work offered, Work perShare) {
    const auto count = [&](const char* code, double errors) {
        if (errors > 0) {
            server.statistics.errors[code] += errors;
        }
    };
    const Work refused = offered - offered * accepted(server.load);
    count(server.load.refusal == Load::Refusal::OutOfMemory ? "OOM" : "CLUSTERDOWN", refused.total());
    count("CROSSSLOT", (offered - refused).reads * world.scenario.traffic.crossSlotShare);
    for (const auto& [slot, target] : server.migrating) {
        const auto here = static_cast<double>(server.keys().tally(slot).keys);
        const auto there = static_cast<double>(world.servers[target].keys().tally(slot).keys);
        if (there > 0 && server.load.slots.contains(slot)) {
            count("ASK",
                  perShare.total() * world.catalog.traffic(SlotRange{slot, slot}) * there / (here + there));
        }
    }
}

void countCommands(World& world, Server& server, double from, double to) {
    Load& load = server.load;
    Statistics& statistics = server.statistics;
    const Work offeredPerShare = workPerShare(world, server, from, to);
    Work offered = offeredPerShare * load.slotShare;
    for (const HotSpot& spot : world.workload.hotSpots()) {
        if (const Work extra = spotWork(server, spot, from, to); extra.total() > 0) {
            offered = offered + extra;
            Work& counted = statistics.spotWork[spot.keys.slot];
            counted = counted + extra * accepted(load);
        }
    }
    const Work work = offered * accepted(load);
    const Work perShare = offeredPerShare * accepted(load);
    load.perShare = load.perShare + perShare;
    load.lifetime = load.lifetime + work;
    statistics.work = statistics.work + work;
    const auto held = static_cast<double>(server.keys().total().keys);
    const double present = server.data->missingKeys > 0 ? held / (held + server.data->missingKeys) : 1;
    statistics.hits += work.reads * world.scenario.traffic.hitRate * present;
    statistics.misses += work.reads * (1 - world.scenario.traffic.hitRate * present);
    // A client that is turned away tries again every ten seconds.
    const double excess = wantedClients(work * (1 / (to - from))) - roomForClients(server);
    statistics.rejectedConnections += std::max(0.0, excess) * (to - from) / 10;
    countErrors(world, server, offered, perShare);
    server.data->writes += server.isPrimary() ? work.writes : 0;
}

void countOwnLoad(World& world, Server& server) {
    const double now = world.workload.seconds(world.now());
    if (const double from = std::exchange(server.load.countedUntil, now);
        server.load.part.total() > 0 && now > from) {
        countCommands(world, server, from, now);
    }
}

void countLag(const World& world, Server& replica) {
    Replication& replication = replica.replication;
    const double fresh = replica.data->writes - std::exchange(replication.writesSeen, replica.data->writes);
    if (replication.cutSince) {
        replication.behind += std::max(0.0, fresh);
    } else if (replication.slow && fresh > 0) {
        const double limit = kSlowReplicaLimitBytes / world.workload.cost({.writes = 1}).bytesIn;
        replication.behind = std::min(limit, replication.behind + fresh * (1 - kSlowReplicaPace));
    }
}

bool servesClients(const World& world, const Server& server) {
    return server.running() && !server.unreachable && server.syncedAt <= world.now();
}

void relink(World& world, Server& server) {
    Replication& replication = server.replication;
    if (server.isPrimary() || World::linked(server, world.primaryOf(server))) {
        replication.cutSince.reset();
        replication.behind = replication.slow && !server.isPrimary() ? replication.behind : 0;
    } else if (!replication.cutSince) {
        replication.cutSince = world.now();
    }
}

void reassignSlots(World& world, Server& server) {
    Load& load = server.load;
    if (load.slots == server.shardSlots()) {
        return;
    }
    for (const Slot slot : (server.shardSlots() - load.slots).list()) {
        server.statistics.slotSince[slot] = load.perShare;
        server.statistics.spotWork.erase(slot);
    }
    const double lost = world.catalog.traffic(load.slots - server.shardSlots());
    if (lost > 0 && load.slotShare > 0) {
        server.statistics.errors["MOVED"] +=
            currentRate(world, server).total() * lost / load.slotShare * kStaleMapSeconds;
    }
    load.slots = server.shardSlots();
    load.slotShare = world.catalog.traffic(load.slots);
}

Load::Refusal refusalOf(const World& world, const Server& server) {
    return !server.shared->isUp()                        ? Load::Refusal::ClusterDown
           : server.isPrimary() && isFull(world, server) ? Load::Refusal::OutOfMemory
                                                         : Load::Refusal::None;
}

} // namespace

void countLoad(World& world, Server& server) {
    countOwnLoad(world, world.primaryOf(server));
    if (!server.isPrimary()) {
        countOwnLoad(world, server);
        countLag(world, server);
    }
}

void routeClients(World& world) {
    std::vector<int> readers(world.servers.size());
    for (Server& server : world.servers) {
        countLoad(world, server);
        if (!server.isPrimary() && servesClients(world, server)) {
            ++readers[server.self().primary];
        }
    }
    for (Server& server : world.servers) {
        // The clients of a primary that has stepped down come to it once more.
        if (std::exchange(server.load.primary, server.isPrimary()) && !server.isPrimary()) {
            server.statistics.errors["MOVED"] += currentRate(world, server).total() * kStaleMapSeconds;
        }
        reassignSlots(world, server);
        relink(world, server);
        server.load.refusal = refusalOf(world, server);
    }
    for (Server& server : world.servers) {
        const Server& primary = world.primaryOf(server);
        const int replicas = readers[primary.index];
        const double onReplicas = replicas == 0 ? 0 : world.scenario.traffic.replicaReadShare;
        const bool replays = !server.replication.cutSince && primary.load.refusal == Load::Refusal::None;
        server.load.part = !servesClients(world, server) ? Work()
                           : server.isPrimary()          ? Work{1 - onReplicas, 1}
                                                         : Work{onReplicas / replicas, replays ? 1.0 : 0.0};
    }
}

Work spotWork(const Server& server, const HotSpot& spot, double from, double to) {
    return server.load.slots.contains(spot.keys.slot)
               ? (spot.surge.demand(to) - spot.surge.demand(from)) * server.load.part
               : Work();
}

Work currentRate(const World& world, const Server& server) {
    if (!world.workload.running()) {
        return {};
    }
    const double now = world.workload.seconds(world.now());
    Work rate = workPerShare(world, server, now - 1, now) * server.load.slotShare;
    for (const HotSpot& spot : world.workload.hotSpots()) {
        rate = rate + spotWork(server, spot, now - 1, now);
    }
    return rate * accepted(server.load);
}

Work slotWork(const World& world, const Server& server, Slot slot) {
    const Statistics& statistics = server.statistics;
    const auto arrival = statistics.slotSince.find(slot);
    const Work since = arrival == statistics.slotSince.end() ? statistics.perShareSince : arrival->second;
    const auto extra = statistics.spotWork.find(slot);
    return (server.load.perShare - since) * world.catalog.traffic(SlotRange{slot, slot}) +
           (extra == statistics.spotWork.end() ? Work() : extra->second);
}

double wantedClients(Work rate) {
    return rate.total() > 0 ? 40 + rate.reads / 600 + rate.writes / 400 : 0;
}

double roomForClients(const Server& server) {
    return std::max(0, server.maxClients - server.shared->busConnections());
}

void resetStatistics(World& world, Server& server) {
    countLoad(world, server);
    server.statistics = {.perShareSince = server.load.perShare};
}

bool linkIsUp(World& world, const Server& replica) {
    constexpr Duration replicationTimeout = 60s;
    const auto& cutSince = replica.replication.cutSince;
    return replica.state != Server::State::Killed && replica.syncedAt <= world.now() &&
           world.primaryOf(replica).state != Server::State::Killed &&
           (!cutSince || world.now() - *cutSince < replicationTimeout);
}

} // namespace slotscope::sim
