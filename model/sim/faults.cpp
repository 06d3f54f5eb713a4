#include "sim/faults.h"

#include "sim/load.h"
#include "sim/roles.h"

#include <utility>

namespace slotscope::sim {
namespace {

constexpr Duration kAgreementDelay = 700ms;
constexpr Duration kElectionDelay = 500ms;

void holdElection(World& world, const Server& failed) {
    const auto replicas = world.replicasOf(failed);
    for (Server* replica : replicas) {
        const bool complete = replica->syncedAt <= failed.stoppedAt;
        if (replica->running() && complete && !replica->shardSlots().empty() && hasQuorum(world, *replica)) {
            promote(world, *replica);
            return;
        }
    }
}

// Without a majority, a silent node stays merely suspected.
void seekAgreement(World& world, Server& silent) {
    silent.watchdog = world.clock.after(kAgreementDelay, [&world, &silent] {
        if (!hasQuorum(world, silent)) {
            return;
        }
        silent.standing = Standing::Failed;
        world.changed();
        const Duration jitter = fromSeconds(toSeconds(kElectionDelay) * silent.noise.unit(silent.restarts));
        silent.watchdog =
            world.clock.after(kElectionDelay + jitter, [&world, &silent] { holdElection(world, silent); });
    });
}

void runBacklog(Server& server) {
    for (const auto& waiting : std::exchange(server.backlog, {})) {
        waiting();
    }
}

} // namespace

void stopServer(World& world, Server& server, Server::State state) {
    if (server.state == Server::State::Killed) {
        return;
    }
    if (server.running()) {
        countLoad(world, server);
        server.stoppedAt = world.now();
        server.offsetWhenStopped = server.data->offset;
        server.failover = {};
        server.watchdog = world.clock.after(world.scenario.nodeTimeout, [&world, &server] {
            server.standing = Standing::Suspected;
            world.changed();
            seekAgreement(world, server);
        });
    }
    server.state = state;
    world.changed();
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
        server.startedAt = server.busyUntil = world.now();
        server.load.lifetime = {};
        server.peakMemory = 0;
    }
    server.state = Server::State::Running;
    server.standing = Standing::Fine;
    server.watchdog = {};
    world.changed();
    runBacklog(server);
    // It may be the vote, or the candidate, that was missing.
    for (Server& other : world.servers) {
        if (other.standing != Standing::Fine) {
            seekAgreement(world, other);
        }
    }
}

} // namespace slotscope::sim
