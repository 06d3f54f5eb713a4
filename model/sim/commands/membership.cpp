#include "sim/commands/call.h"
#include "sim/gossip.h"
#include "sim/load.h"
#include "sim/roles.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

constexpr Duration kHandoverTime = 100ms;
constexpr Duration kFailoverPatience = 5s;
constexpr Duration kHandshakeTime = 100ms;
constexpr Duration kBanTime = 60s;

void attemptFailover(World& world, Server& replica, bool forced, TimePoint deadline) {
    replica.failover = world.clock.after(kHandoverTime, [&world, &replica, forced, deadline] {
        countLoad(world, replica);
        const bool caughtUp = World::linked(replica, world.primaryOf(replica)) && linkIsUp(world, replica) &&
                              replica.replication.behind < 1;
        if ((forced || caughtUp) && hasQuorum(world, replica) && !replica.shardSlots().empty()) {
            // Its primary holds its clients until it hears the result.
            if (Server& primary = world.primaryOf(replica); !forced) {
                primary.busyUntil = std::max(primary.busyUntil, world.now() + 4 * kGossipDelay);
            }
            standForElection(world, replica);
        } else if (world.now() < deadline) {
            attemptFailover(world, replica, forced, deadline);
        }
    });
}

Reply failover(Call& call) {
    const std::string mode = call.word(0);
    if (call.arguments.size() > 1 || (!call.arguments.empty() && mode != "force" && mode != "takeover")) {
        return syntaxError();
    }
    if (call.server.isPrimary()) {
        return err("You should send CLUSTER FAILOVER to a replica");
    }
    const Server& primary = call.world.primaryOf(call.server);
    if (mode.empty() && (call.world.standingOn(call.server.side, primary) == Standing::Failed ||
                         primary.state == Server::State::Killed)) {
        return err("Master is down or failed, please use CLUSTER FAILOVER FORCE");
    }
    if (mode == "takeover") {
        promote(call.world, call.server);
    } else {
        attemptFailover(call.world, call.server, mode == "force", call.world.now() + kFailoverPatience);
    }
    return ok();
}

bool knows(const Server& server, const Server& other) {
    const Line& line = server.view().lines[other.index];
    return line.known && line.identity == other.self().identity;
}

bool isBanned(const World& world, const Server& server, const NodeId& id) {
    const auto entry = server.bannedUntil.find(id);
    return entry != server.bannedUntil.end() && entry->second > world.now();
}

// All whom either node knows come to know each other; gossip then fills in what each one claims.
void introduce(World& world, const Server& one, const Server& other) {
    std::vector<Server*> group;
    for (Server& server : world.servers) {
        if (knows(one, server) || knows(other, server)) {
            group.push_back(&server);
        }
    }
    for (Server* server : group) {
        server->hasMet = true;
        for (const Server* stranger : group) {
            if (!knows(*server, *stranger) && !isBanned(world, *server, stranger->id())) {
                world.edit(*server).lines[stranger->index] = {.known = true,
                                                              .identity = stranger->self().identity};
            }
        }
    }
}

Reply meet(Call& call) {
    World& world = call.world;
    const auto port = parseNumber<int>(call.arguments[1]);
    if (!port) {
        return err("Invalid {}base port specified: {}", call.server.isRedis7() ? "TCP " : "",
                   call.arguments[1]);
    }
    const Address address{call.arguments[0], *port};
    const bool numeric = address.host.find_first_not_of("0123456789.") == std::string::npos ||
                         address.host.find(':') != std::string::npos;
    if (!numeric || !address.dialable() || address.port > 65535) {
        return err("Invalid node address specified: {}:{}", address.host, address.port);
    }
    world.later(kHandshakeTime, [&world, &server = call.server, other = world.serverAt(address)] {
        if (other != nullptr && World::linked(server, *other) &&
            !(knows(server, *other) && knows(*other, server))) {
            introduce(world, server, *other);
        }
    });
    return ok();
}

void ban(World& world, Server& server, const Server& unwanted, const NodeId& id) {
    world.edit(server).lines[unwanted.index] = {};
    server.bannedUntil[id] = world.now() + kBanTime;
}

Reply forget(Call& call) {
    World& world = call.world;
    Server& server = call.server;
    const NodeId& id = call.arguments[0];
    const Server* unwanted = world.knownTo(server, id);
    if (unwanted == nullptr) {
        return !server.isRedis7() && isBanned(world, server, id) ? ok() : err("Unknown node {}", id);
    }
    if (unwanted == &server) {
        return err("I tried hard but I can't forget myself...");
    }
    if (unwanted->index == server.self().primary) {
        return err("Can't forget my master!");
    }
    ban(world, server, *unwanted, id);
    if (server.isRedis7()) {
        // The ban is this node's alone: when it ends, any peer that still knows the id brings it back.
        world.later(kBanTime, [&world, &server, unwanted] {
            const auto peer = std::ranges::find_if(world.servers, [&](const Server& other) {
                return knows(server, other) && knows(other, *unwanted);
            });
            if (peer != world.servers.end()) {
                introduce(world, server, *peer);
            }
        });
    } else {
        world.later(kGossipDelay, [&world, &server, unwanted, id] {
            for (Server& peer : world.servers) {
                if (&peer != unwanted && knows(server, peer) && world.knownTo(peer, id) != nullptr &&
                    peer.self().primary != unwanted->index) {
                    ban(world, peer, *unwanted, id);
                }
            }
        });
    }
    return ok();
}

Reply replicate(Call& call) {
    Server& server = call.server;
    Server* primary = call.world.knownTo(server, call.arguments[0]);
    if (primary == nullptr) {
        return err("Unknown node {}", call.arguments[0]);
    }
    if (primary == &server) {
        return err("Can't replicate myself");
    }
    if (!server.view().lines[primary->index].isPrimary()) {
        return err("I can only replicate a master, not a replica.");
    }
    if (server.isPrimary() && (!server.self().slots.empty() || server.keys().total().keys > 0)) {
        return err("To set a master the node must be empty and without assigned slots.");
    }
    follow(call.world, server, *primary);
    return ok();
}

Reply reset(Call& call) {
    World& world = call.world;
    Server& server = call.server;
    const std::string mode = call.word(0);
    if (call.arguments.size() > 1 || (!call.arguments.empty() && mode != "hard" && mode != "soft")) {
        return syntaxError();
    }
    if (server.isPrimary() && server.keys().total().keys > 0) {
        return err("CLUSTER RESET can't be called with master nodes containing keys");
    }
    countLoad(world, server);
    if (!server.isPrimary()) {
        server.data = world.newDataset();
    }
    server.syncedAt = {};
    server.failover = {};
    server.migrating.clear();
    server.importing.clear();
    server.bannedUntil.clear();
    Line self{.known = true, .identity = server.self().identity, .epoch = server.self().epoch};
    View& view = world.edit(server);
    if (mode == "hard") {
        world.giveNewId(server);
        ++self.identity;
        self.epoch = view.currentEpoch = 0;
    }
    std::ranges::fill(view.lines, Line());
    view.lines[server.index] = self;
    return ok();
}

Reply addSlots(Call& call) {
    SlotSet slots;
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
        const auto slot = call.slot(index);
        if (!slot) {
            return invalidSlot();
        }
        if (call.server.view().ownerOf(*slot) != kNobody) {
            return err("Slot {} is already busy", *slot);
        }
        if (slots.contains(*slot)) {
            return err("Slot {} specified multiple times", *slot);
        }
        slots.add(*slot);
    }
    std::erase_if(call.server.importing, [&](const auto& marker) { return slots.contains(marker.first); });
    call.world.edit(call.server).assign(slots, call.server.index);
    return ok();
}

} // namespace

std::vector<CommandSpec> membershipCommands() {
    return {{"cluster|failover", -2, failover, true}, {"cluster|meet", -4, meet, true},
            {"cluster|forget", 3, forget, true},      {"cluster|replicate", 3, replicate, true},
            {"cluster|reset", -2, reset, true},       {"cluster|addslots", -3, addSlots, true}};
}

} // namespace slotscope::sim
