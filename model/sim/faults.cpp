#include "sim/faults.h"

#include "sim/load.h"
#include "sim/roles.h"

#include <utility>

namespace slotscope::sim {
namespace {

constexpr Duration kAgreementDelay = 700ms;
constexpr Duration kElectionDelay = 500ms;

// The replica that is least behind asks first.
void holdElection(World& world, int side, const Server& failed, TimePoint silentSince) {
    Server* best = nullptr;
    for (Server* replica : world.replicasOf(failed)) {
        countLoad(world, *replica);
        const bool fit = replica->running() && replica->side == side && replica->syncedAt <= silentSince &&
                         !replica->setup.node.noFailover && !replica->shardSlots().empty();
        if (fit && hasQuorum(world, *replica) &&
            (best == nullptr || replica->replication.behind < best->replication.behind)) {
            best = replica;
        }
    }
    if (best != nullptr) {
        standForElection(world, *best);
    }
}

// Without a majority, a silent node stays merely suspected.
void seekAgreement(World& world, int side, const Server& silent, Verdict& verdict) {
    verdict.next = world.clock.after(kAgreementDelay, [&world, side, &silent, &verdict] {
        const auto witness = std::ranges::find_if(world.servers, [&](const Server& server) {
            return server.running() && server.side == side && !server.self().slots.empty();
        });
        if (witness == world.servers.end() || !hasQuorum(world, *witness)) {
            return;
        }
        verdict.standing = Standing::Failed;
        world.changed();
        const Duration jitter = fromSeconds(toSeconds(kElectionDelay) * silent.noise.unit(silent.restarts));
        verdict.next = world.clock.after(kElectionDelay + jitter, [&world, side, &silent, &verdict] {
            holdElection(world, side, silent, verdict.silentSince);
        });
    });
}

void doubt(World& world, int side, const Server& silent) {
    const auto [entry, fresh] = world.verdicts.try_emplace({side, silent.index});
    if (!fresh) {
        return;
    }
    Verdict& verdict = entry->second;
    // A new side remembers those that had stopped before it was cut off.
    const auto former = world.verdicts.find({0, silent.index});
    if (side != 0 && former != world.verdicts.end() && !silent.running()) {
        verdict.silentSince = former->second.silentSince;
        verdict.standing = former->second.standing;
    } else {
        verdict.silentSince = world.now();
    }
    if (verdict.standing == Standing::Fine) {
        const Duration wait = verdict.silentSince + world.scenario.nodeTimeout - world.now();
        verdict.next = world.clock.after(wait, [&world, side, &silent, &verdict] {
            verdict.standing = Standing::Suspected;
            world.changed();
            seekAgreement(world, side, silent, verdict);
        });
    }
}

// A node that is back may be the vote, or the candidate, that was missing.
void voteAgain(World& world) {
    for (auto& [about, verdict] : world.verdicts) {
        if (verdict.standing != Standing::Fine) {
            seekAgreement(world, about.first, world.servers[about.second], verdict);
        }
    }
}

void runBacklog(Server& server) {
    for (const auto& waiting : std::exchange(server.backlog, {})) {
        waiting();
    }
}

} // namespace

void reviewHealth(World& world) {
    const std::set<int> sides = world.sides();
    const auto heard = [](int side, const Server& server) { return server.running() && server.side == side; };
    std::erase_if(world.verdicts, [&](const auto& entry) {
        const auto [side, index] = entry.first;
        return !sides.contains(side) || heard(side, world.servers[index]);
    });
    for (const int side : sides) {
        for (const Server& server : world.servers) {
            if (!heard(side, server)) {
                doubt(world, side, server);
            }
        }
    }
    world.changed();
}

void stopServer(World& world, Server& server, Server::State state) {
    if (server.state == Server::State::Killed) {
        return;
    }
    countLoad(world, server);
    server.failover = {};
    server.unblock = {};
    server.state = state;
    reviewHealth(world);
    if (state == Server::State::Killed) {
        server.sessions.clear();
        server.atomicMoves.clear();
        runBacklog(server);
    }
}

void resumeServer(World& world, Server& server) {
    if (server.running()) {
        return;
    }
    if (server.state == Server::State::Killed) {
        resetStatistics(world, server);
        ++server.restarts;
        server.slotStatsSetting.clear();
        server.setup = server.setupOnDisk.value_or(server.setup);
        server.startedAt = server.busyUntil = world.now();
        server.load.lifetime = {};
        server.peakMemory = 0;
        server.slowLog = {};
    }
    server.state = Server::State::Running;
    reviewHealth(world);
    runBacklog(server);
    voteAgain(world);
}

void blockServer(World& world, Server& server) {
    stopServer(world, server, Server::State::Frozen);
    server.unblock =
        world.clock.after(server.busyUntil - world.now(), [&world, &server] { resumeServer(world, server); });
}

void cutOff(World& world, const std::vector<Server*>& servers, bool unreachable) {
    const int side = ++world.sidesMade;
    for (Server* server : servers) {
        server->side = side;
        server->unreachable = server->unreachable || unreachable;
    }
    reviewHealth(world);
}

void mendNetwork(World& world) {
    for (Server& server : world.servers) {
        server.side = 0;
        if (std::exchange(server.unreachable, false)) {
            runBacklog(server);
        }
    }
    reviewHealth(world);
    voteAgain(world);
}

} // namespace slotscope::sim
