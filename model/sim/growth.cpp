#include "sim/growth.h"

#include "sim/load.h"
#include "sim/memory.h"

namespace slotscope::sim {
namespace {

constexpr Duration kGrowthStep = 1s;
constexpr std::int64_t kSlotsPerStep = 32;
constexpr std::size_t kMaxUnreplicatedRuns = 100'000;

// Steps of the golden ratio spread evenly over a shard's slots, however few are taken.
Slot slotForTurn(const SlotSet& slots, std::int64_t turn) {
    auto ordinal =
        static_cast<int>(std::fmod(static_cast<double>(turn) * 0.6180339887498949, 1) * slots.size());
    auto range = slots.ranges().begin();
    for (; ordinal >= range->size(); ++range) {
        ordinal -= range->size();
    }
    return range->first + ordinal;
}

void makeKeys(World& world, Server& primary, std::int64_t count, bool lagging) {
    Dataset& data = *primary.data;
    const Slot slot = slotForTurn(primary.self().slots, data.turns++);
    const std::int64_t first = world.catalog.count(slot) + world.keysMade[slot];
    const Run run{first, first + count};
    const auto open = primary.migrating.find(slot);
    if (open == primary.migrating.end()) {
        data.keys.add(slot, run);
        if (lagging && data.unreplicated.size() < kMaxUnreplicatedRuns) {
            data.unreplicated.push_back({data.writes, slot, run});
        }
    } else if (Server& target = world.servers[open->second];
               target.running() && target.importing.contains(slot)) {
        target.keys().add(slot, run); // the client followed an ASK
    }
    world.keysMade[slot] += count;
}

void grow(World& world, Server& primary, double furthestBehind) {
    Dataset& data = *primary.data;
    const double writes = std::max(0.0, data.writes - std::exchange(data.writesGrown, data.writes));
    const double remade = std::min(data.missingKeys, writes);
    data.missingKeys -= remade;
    data.keysOwed += remade + (writes - remade) * world.workload.newKeyShare();
    while (!data.unreplicated.empty() &&
           data.unreplicated.front().afterWrites <= data.writes - furthestBehind) {
        data.unreplicated.pop_front();
    }
    const auto count = static_cast<std::int64_t>(data.keysOwed);
    if (count == 0) {
        return;
    }
    data.keysOwed -= static_cast<double>(count);
    const std::int64_t slots = std::min(count, kSlotsPerStep);
    for (std::int64_t turn = 0; turn < slots; ++turn) {
        makeKeys(world, primary, count * (turn + 1) / slots - count * turn / slots, furthestBehind > 0);
    }
    afterGrowth(world, primary);
}

void growAll(World& world) {
    std::vector<double> furthestBehind(world.servers.size());
    for (Server& server : world.servers) {
        countLoad(world, server);
        double& behind = furthestBehind[world.primaryOf(server).index];
        behind = std::max(behind, server.replication.behind);
    }
    bool more = world.workload.newKeyShare() > 0;
    for (Server& server : world.servers) {
        if (server.isPrimary() && server.running() && !server.self().slots.empty()) {
            grow(world, server, furthestBehind[server.index]);
        }
        more = more || server.data->missingKeys > 0;
    }
    world.growth.reset();
    if (more) {
        world.growth = world.clock.after(kGrowthStep, [&world] { growAll(world); });
    }
}

} // namespace

void keepGrowing(World& world) {
    if (world.growth) {
        return;
    }
    for (Server& server : world.servers) {
        countLoad(world, server);
        server.data->writesGrown = server.data->writes;
    }
    world.growth = world.clock.after(kGrowthStep, [&world] { growAll(world); });
}

void loseUnreplicatedWrites(World& world, Server& replica) {
    Dataset& data = *replica.data;
    const double lost = replica.replication.behind;
    if (lost == 0) {
        return;
    }
    for (Server* sibling : world.replicasOf(world.primaryOf(replica))) {
        countLoad(world, *sibling);
        sibling->replication.behind = std::max(0.0, sibling->replication.behind - lost);
        sibling->replication.writesSeen -= lost;
    }
    world.lostWrites += lost;
    data.writes -= lost;
    data.writesGrown = data.writes;
    for (; !data.unreplicated.empty() && data.unreplicated.back().afterWrites > data.writes;
         data.unreplicated.pop_back()) {
        data.keys.remove(data.unreplicated.back().slot, data.unreplicated.back().run);
    }
}

Duration flush(World& world, Server& primary) {
    const std::vector<Server*> replicas = world.replicasOf(primary);
    for (Server* replica : replicas) {
        countLoad(world, *replica);
    }
    keepGrowing(world);
    countLoad(world, primary);
    noteShardPeak(world, primary);
    const Tally freed = primary.keys().clear();
    primary.data->missingKeys += static_cast<double>(freed.keys);
    const Duration took = 10us + fromSeconds(static_cast<double>(freed.keys) * 0.4e-6 +
                                             static_cast<double>(freed.bytes) * 0.1e-9);
    for (Server* replica : replicas) {
        replica->busyUntil = std::max(replica->busyUntil, world.now()) + took;
    }
    world.changed();
    return took;
}

} // namespace slotscope::sim
