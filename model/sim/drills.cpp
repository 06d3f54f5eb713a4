#include "sim/drills.h"

#include "cluster/units.h"
#include "sim/commands/dispatch.h"
#include "sim/faults.h"
#include "sim/growth.h"
#include "sim/load.h"

namespace slotscope::sim {
namespace {

using Victims = std::vector<Server*>;
/// A drill that has started gives its summary.
using Started = Result<std::string>;

constexpr std::int64_t kMaxKeysLeftOpen = 10'000;

std::string namesOf(const Victims& victims) {
    return victims.size() == 1 ? victims.front()->setup.node.name() : counted(std::ssize(victims), "node");
}

Result<Victims> victimsOf(World& world, const Drill& drill) {
    const DrillType::Needs needs = typeOf(drill.kind).needs;
    if (needs == DrillType::Needs::Nothing || needs == DrillType::Needs::Slot) {
        return Victims();
    }
    if (drill.nodes.empty()) {
        return badInput("Choose a node for this drill.");
    }
    for (const Address& address : drill.nodes) {
        const Server* server = world.serverAt(address);
        if (server == nullptr) {
            return badInput("No simulated node is at {}.", printable(address.toString()));
        }
        if ((needs == DrillType::Needs::Primary && !server->isPrimary()) ||
            (needs == DrillType::Needs::Replica && server->isPrimary())) {
            return badInput("{} is a {}.", address.toString(), server->isPrimary() ? "primary" : "replica");
        }
    }
    Victims victims;
    for (Server& server : world.servers) {
        const bool struck = std::ranges::any_of(drill.nodes, [&](const Address& address) {
            return drill.kind == Drill::Kind::KillHost ? address.host == server.address.host
                                                       : address == server.address;
        });
        if (struck && server.state != Server::State::Killed) {
            victims.push_back(&server);
        }
    }
    if (victims.empty()) {
        return refuse("{} is down already.", drill.nodes.front().toString());
    }
    return victims;
}

/// Runs a command as a client would.
Result<> command(World& world, Server& server, const Command& words) {
    if (!server.running()) {
        return refuse("{} does not answer.", server.setup.node.name());
    }
    const auto session = openSession(world, server);
    session->loggedIn = true;
    const Reply reply = execute(world, server, *session, {words}).front();
    if (reply.isError()) {
        return refuse("{} refused: {}", server.setup.node.name(), reply.text);
    }
    return {};
}

Started killNodes(World& world, const Drill& drill, const Victims& victims) {
    for (Server* server : victims) {
        stopServer(world, *server, Server::State::Killed);
    }
    return drill.kind == Drill::Kind::KillHost
               ? fmt::format("Killed {}, with {}", victims.front()->address.host,
                             counted(std::ssize(victims), "node"))
               : "Killed " + namesOf(victims);
}

Started partition(World& world, const Victims& victims) {
    const auto left = std::ranges::count_if(world.servers, [&](const Server& server) {
        return server.hasMet && server.running() && std::ranges::find(victims, &server) == victims.end();
    });
    if (left == 0) {
        return badInput("A partition needs nodes on both sides.");
    }
    cutOff(world, victims, false);
    return fmt::format("Cut {} off from the rest", namesOf(victims));
}

Started slowReplicas(World& world, const Victims& victims) {
    for (Server* replica : victims) {
        countLoad(world, *replica);
        replica->replication.slow = true;
        world.slowReplicas.insert(replica->index);
    }
    return "Slowed " + namesOf(victims);
}

Started burstWrites(World& world) {
    if (world.scenario.traffic.writes.empty() || world.catalog.traffic(SlotSet::all()) == 0) {
        return refuse("This cluster has no clients to make the writes.");
    }
    const double rate = std::max(20'000.0, 5 * world.scenario.traffic.writesPerSecond);
    keepGrowing(world);
    world.workload.burst(rate, world.now());
    return fmt::format("Added {} writes", formatRate(rate));
}

Server* ownerOf(World& world, Slot slot) {
    Server* owner = nullptr;
    for (Server& server : world.servers) {
        if (server.self().slots.contains(slot) &&
            (owner == nullptr || server.self().epoch > owner->self().epoch)) {
            owner = &server;
        }
    }
    return owner;
}

Started heatKey(World& world, const Server& owner, Slot slot) {
    const auto keys = owner.keys().list({slot, 0}, slot, 1);
    if (keys.empty() || keys.front().index >= kMaxKeyIndex || world.scenario.traffic.reads.empty()) {
        return refuse("Slot {} has no key that the cluster's clients read.", slot);
    }
    const double rate =
        std::max(20'000.0, world.scenario.traffic.readsPerSecond / std::max(1, world.scenario.shards));
    world.workload.heat(keys.front(), rate, world.now());
    return fmt::format("Added {} reads of a key in slot {}", formatRate(rate), slot);
}

Started flushShard(World& world, const Victims& victims) {
    if (victims.size() > 1) {
        return badInput("Flush one shard at a time.");
    }
    return command(world, *victims.front(), {"FLUSHDB"}).map([&] {
        blockServer(world, *victims.front());
        return "Flushed " + namesOf(victims);
    });
}

void carry(Server& source, Server& target, Slot slot, std::int64_t limit) {
    for (const Key key : source.keys().list({slot, 0}, slot, limit)) {
        target.keys().copy(key, source.keys());
        source.keys().remove(key);
    }
}

Started leaveOpen(World& world, Server& source, Slot slot, Victims& ends) {
    const auto target = std::ranges::find_if(world.servers, [&](const Server& server) {
        return &server != &source && World::linked(server, source) && !server.self().slots.empty() &&
               server.data != source.data;
    });
    if (target == world.servers.end()) {
        return refuse("There is no other shard to move slot {} to.", slot);
    }
    if (std::ranges::any_of(world.servers, [&](const Server& server) { return server.marks(slot); })) {
        return refuse("Slot {} is open already.", slot);
    }
    const std::string number = std::to_string(slot);
    const auto opened =
        command(world, *target, {"CLUSTER", "SETSLOT", number, "IMPORTING", source.id()}).and_then([&] {
            return command(world, source, {"CLUSTER", "SETSLOT", number, "MIGRATING", target->id()});
        });
    if (!opened) {
        target->importing.erase(slot);
        return passOn(opened);
    }
    carry(source, *target, slot, std::min(kMaxKeysLeftOpen, source.keys().tally(slot).keys / 2));
    ends = {&source, &*target};
    return fmt::format("Left slot {} open from {} to {}", slot, source.address.toString(),
                       target->address.toString());
}

Started strikeSlot(World& world, const Drill& drill, Victims& victims) {
    if (drill.slot < 0 || drill.slot >= kSlotCount) {
        return badInput("Slots are numbered from 0 to {}.", kSlotCount - 1);
    }
    Server* owner = ownerOf(world, drill.slot);
    if (owner == nullptr) {
        return refuse("No node owns slot {}.", drill.slot);
    }
    return drill.kind == Drill::Kind::HeatKey ? heatKey(world, *owner, drill.slot)
                                              : leaveOpen(world, *owner, drill.slot, victims);
}

Started strike(World& world, const Drill& drill, Victims& victims) {
    switch (drill.kind) {
    case Drill::Kind::KillNode:
    case Drill::Kind::KillHost:
        return killNodes(world, drill, victims);
    case Drill::Kind::DropPackets:
        for (Server* server : victims) {
            cutOff(world, {server}, true);
        }
        return "Dropping the packets of " + namesOf(victims);
    case Drill::Kind::Partition:
        return partition(world, victims);
    case Drill::Kind::SlowReplica:
        return slowReplicas(world, victims);
    case Drill::Kind::BurstWrites:
        return burstWrites(world);
    case Drill::Kind::Flush:
        return flushShard(world, victims);
    default:
        return strikeSlot(world, drill, victims);
    }
}

// The keys go back to whoever owns the slot now.
void closeAgain(World& world, const Drill& drill) {
    Server* owner = ownerOf(world, drill.slot);
    for (Server& server : world.servers) {
        countLoad(world, server);
        if (owner != nullptr && server.data != owner->data) {
            carry(server, *owner, drill.slot, kMaxKeyIndex);
        }
        server.migrating.erase(drill.slot);
        server.importing.erase(drill.slot);
    }
}

} // namespace

Result<> startDrill(World& world, const Drill& drill) {
    auto victims = victimsOf(world, drill);
    if (!victims) {
        return passOn(victims);
    }
    std::erase_if(world.drills, [&](const ActiveDrill& active) { return !isInForce(world, active); });
    const bool repeated = std::ranges::any_of(world.drills, [&](const ActiveDrill& active) {
        return active.drill == drill ||
               (active.drill.kind == drill.kind && drill.kind == Drill::Kind::BurstWrites);
    });
    if (repeated) {
        return refuse("That drill is in force already.");
    }
    return strike(world, drill, *victims).map([&](std::string summary) {
        Drill struck{.kind = drill.kind, .slot = drill.slot};
        std::ranges::transform(*victims, std::back_inserter(struck.nodes), &Server::address);
        world.drills.push_back({std::move(struck), world.now(), std::move(summary)});
    });
}

bool isInForce(const World& world, const ActiveDrill& active) {
    const Drill& drill = active.drill;
    const auto anyStruck = [&](Server::State state) {
        return std::ranges::any_of(world.servers, [&](const Server& server) {
            return server.state == state && std::ranges::count(drill.nodes, server.address) > 0;
        });
    };
    switch (drill.kind) {
    case Drill::Kind::KillNode:
    case Drill::Kind::KillHost:
        return anyStruck(Server::State::Killed);
    case Drill::Kind::Flush:
        return anyStruck(Server::State::Frozen);
    case Drill::Kind::OpenSlot:
        return std::ranges::any_of(world.servers,
                                   [&](const Server& server) { return server.marks(drill.slot); });
    default:
        return true;
    }
}

void healDrills(World& world) {
    for (const ActiveDrill& active : std::exchange(world.drills, {})) {
        const Drill& drill = active.drill;
        if (drill.kind == Drill::Kind::OpenSlot && isInForce(world, active)) {
            closeAgain(world, drill);
        }
        for (const Address& address : drill.nodes) {
            Server& server = *world.serverAt(address);
            countLoad(world, server);
            server.replication.slow = false;
            if (drill.kind == Drill::Kind::KillNode || drill.kind == Drill::Kind::KillHost ||
                drill.kind == Drill::Kind::Flush) {
                server.busyUntil = world.now();
                resumeServer(world, server);
            }
        }
    }
    world.slowReplicas.clear();
    world.workload.calm(world.now());
    mendNetwork(world);
}

} // namespace slotscope::sim
