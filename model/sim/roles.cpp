#include "sim/roles.h"

#include "sim/gossip.h"
#include "sim/growth.h"
#include "sim/load.h"
#include "sim/memory.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

// Valkey replicates open slots, and its nodes point their markers at a shard's new primary.
void inheritMarkers(World& world, Server& heir, const Server& former) {
    heir.migrating = former.migrating;
    heir.importing = former.importing;
    for (Server& server : world.servers) {
        for (auto* markers : {&server.migrating, &server.importing}) {
            for (auto& [slot, peer] : *markers) {
                peer = peer == former.index ? heir.index : peer;
            }
        }
    }
}

// A primary refuses its vote to an old epoch, and to a claim on slots that it knows to have a newer owner.
bool winsVote(const World& world, const Server& replica, const Line& claim, std::uint64_t epoch) {
    const auto outdates = [&](const Line& line) {
        return line.epoch > claim.epoch && !(line.slots & claim.slots).empty();
    };
    int voters = 0;
    int votes = 0;
    for (const Server& server : world.servers) {
        if (!replica.view().lines[server.index].slots.empty()) {
            ++voters;
            const View& view = server.view();
            votes += World::linked(server, replica) && view.currentEpoch <= epoch &&
                             std::ranges::none_of(view.lines, outdates)
                         ? 1
                         : 0;
        }
    }
    return 2 * votes > voters;
}

} // namespace

void bumpEpoch(World& world, Server& server) {
    View& view = world.edit(server);
    const std::uint64_t highest =
        std::max(view.currentEpoch, std::ranges::max_element(view.lines, {}, &Line::epoch)->epoch);
    if (std::uint64_t& epoch = view.lines[server.index].epoch; epoch == 0 || epoch != highest) {
        epoch = view.currentEpoch = highest + 1;
    }
}

void follow(World& world, Server& server, Server& primary) {
    countLoad(world, server);
    if (server.data != primary.data) {
        world.lostKeys += server.isPrimary() ? server.keys().total().keys : 0;
        notePeak(world, server);
        server.data = primary.data;
        if (server.isValkey()) {
            server.atomicMoves.clear(); // the full copy brings the primary's list of jobs
        }
        const Duration copying =
            fromSeconds(static_cast<double>(server.keys().total().bytes) / kTransferBytesPerSecond);
        server.syncedAt = world.now() + copying;
        world.later(copying, [&world] { world.changed(); });
    }
    countLoad(world, primary);
    server.replication = {.writesSeen = server.data->writes, .slow = server.replication.slow};
    server.migrating.clear();
    server.importing.clear();
    server.failover = {};
    world.edit(server).lines[server.index].primary = primary.index;
}

void promote(World& world, Server& replica, std::optional<std::uint64_t> votedEpoch) {
    countLoad(world, replica);
    const Server& former = world.primaryOf(replica);
    if (replica.isValkey()) {
        inheritMarkers(world, replica, former);
    }
    loseUnreplicatedWrites(world, replica);
    replica.syncedAt = {};
    View& view = world.edit(replica);
    view.assign(SlotSet(view.lines[former.index].slots), replica.index);
    view.lines[replica.index].primary = kNobody;
    view.lines[replica.index].epoch = votedEpoch ? *votedEpoch : ++view.currentEpoch;
}

void standForElection(World& world, Server& replica) {
    const std::uint64_t epoch = ++world.edit(replica).currentEpoch;
    const Line claim = replica.view().lines[replica.self().primary];
    replica.failover = world.clock.after(kGossipDelay + 1us, [&world, &replica, epoch, claim] {
        if (!winsVote(world, replica, claim, epoch)) {
            // A manual failover just times out.
            if (!World::linked(replica, world.primaryOf(replica))) {
                replica.failover =
                    world.clock.after(1s, [&world, &replica] { standForElection(world, replica); });
            }
            return;
        }
        replica.failover = world.clock.after(kGossipDelay, [&world, &replica, epoch] {
            if (!replica.shardSlots().empty()) {
                promote(world, replica, epoch);
            }
        });
    });
}

bool hasQuorum(const World& world, const Server& asker) {
    int voters = 0;
    int present = 0;
    for (const Server& server : world.servers) {
        if (!asker.view().lines[server.index].slots.empty()) {
            ++voters;
            present += World::linked(server, asker) ? 1 : 0;
        }
    }
    return 2 * present > voters;
}

} // namespace slotscope::sim
