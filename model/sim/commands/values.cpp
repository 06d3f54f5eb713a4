#include "sim/commands/call.h"
#include "sim/growth.h"
#include "sim/load.h"
#include "sim/memory.h"

namespace slotscope::sim {
namespace {

// Unlike the scenario's keys, those that clients set take real memory.
constexpr std::int64_t kMaxWrittenBytes = std::int64_t{256} << 20U;
constexpr std::int64_t kMaxFillerBytes = 1 << 20;

enum class Use { Peek, Read, Write };

// The error that sends a client elsewhere for these keys, which are all in one slot.
std::optional<Reply> misrouted(const Call& call, std::span<const std::string> names, Use use) {
    const Server& server = call.server;
    const Slot slot = keySlot(names.front());
    if (std::ranges::any_of(names.subspan(1),
                            [&](const std::string& name) { return keySlot(name) != slot; })) {
        return crossSlot();
    }
    const bool replicaMayRead = call.session.readOnly && use != Use::Write;
    if (auto elsewhere = redirection(call.world, server, slot, call.session.asking, replicaMayRead)) {
        return elsewhere;
    }
    const auto& migrating = (server.isValkey() ? call.world.primaryOf(server) : server).migrating;
    const auto open = migrating.find(slot);
    if (open == migrating.end() || !server.shardSlots().contains(slot)) {
        return std::nullopt;
    }
    const auto absent =
        std::ranges::count_if(names, [&](const auto& name) { return !server.keys().find(name); });
    if (absent == std::ssize(names)) {
        return Reply::error(
            fmt::format("ASK {} {}", slot, call.world.servers[open->second].address.toString()));
    }
    return absent == 0
               ? std::nullopt
               : std::optional(Reply::error("TRYAGAIN Multiple keys request during rehashing of slot"));
}

// Routes a command that reads one key, and hands `read` the key if it is there.
template <class Read>
Reply readKey(Call& call, Use use, Read read, const Reply& ifAbsent = {}) {
    if (auto elsewhere = misrouted(call, call.arguments.first(1), use)) {
        return *std::move(elsewhere);
    }
    const auto key = call.server.keys().find(call.arguments[0]);
    if (use == Use::Read) {
        ++(key ? call.server.statistics.hits : call.server.statistics.misses);
    }
    return key ? read(*key) : ifAbsent;
}

Reply memoryUsage(Call& call) {
    if (call.arguments.size() > 1 && (call.arguments.size() != 3 || call.word(1) != "samples")) {
        return syntaxError();
    }
    call.cost = 2us;
    return readKey(call, Use::Peek, [&](Key key) { return Reply::number(call.server.keys().bytes(key)); });
}

// The catalog's keys have no values, but two copies of one key dump alike.
Reply dump(Call& call) {
    return readKey(call, Use::Read, [&](Key key) {
        const std::string* value = call.server.keys().value(key);
        return Reply::bulk(value != nullptr ? *value : call.world.noise[key.slot][key.index].id());
    });
}

std::string typeName(const Call& call, Key key) {
    return call.server.keys().value(key) != nullptr ? "string" : call.world.scenario.data.type;
}

Reply keyType(Call& call) {
    return readKey(
        call, Use::Read, [&](Key key) { return Reply::status(typeName(call, key)); }, Reply::status("none"));
}

Reply idleTime(Call& call) {
    return readKey(call, Use::Read, [&](Key key) {
        if (call.server.setup.evictionPolicy.ends_with("lfu")) {
            return err(
                "An LFU maxmemory policy is selected, idle time not tracked. Please note that when "
                "switching between policies at runtime LRU and LFU data will take some time to adjust.");
        }
        const World& world = call.world;
        if (key.index >= world.catalog.count(key.slot)) {
            return Reply::number(0);
        }
        const Noise noise = world.noise[7][key.slot][key.index];
        const bool cold =
            world.catalog.populationOf(key).tag.empty() && noise.unit(0) < world.scenario.data.idleShare;
        return Reply::number(std::llround(cold ? toSeconds(kClusterAge) * (1 - 0.2 * noise.unit(1))
                                               : toSeconds(1h) * std::pow(noise.unit(1), 3)));
    });
}

Reply getValue(Call& call) {
    return readKey(call, Use::Read, [&](Key key) {
        const Keyspace& keys = call.server.keys();
        if (typeName(call, key) != "string") {
            return Reply::error("WRONGTYPE Operation against a key holding the wrong kind of value");
        }
        const std::string* value = keys.value(key);
        return Reply::bulk(value != nullptr ? *value
                                            : std::string(std::min(keys.bytes(key), kMaxFillerBytes), 'x'));
    });
}

Reply setValue(Call& call) {
    if (auto elsewhere = misrouted(call, call.arguments.first(1), Use::Write)) {
        return *std::move(elsewhere);
    }
    if (call.arguments.size() > 2) {
        return syntaxError();
    }
    Server& server = call.server;
    const auto shards = std::max(1, call.world.scenario.shards);
    if (isFull(call.world, server) || server.keys().writtenBytes() > kMaxWrittenBytes / shards) {
        return Reply::error(kOutOfMemory);
    }
    server.keys().write(call.arguments[0], call.arguments[1]);
    afterGrowth(call.world, server);
    return ok();
}

Reply deleteKeys(Call& call) {
    if (auto elsewhere = misrouted(call, call.arguments, Use::Write)) {
        return *std::move(elsewhere);
    }
    std::int64_t deleted = 0;
    for (const std::string& name : call.arguments) {
        const auto key = call.server.keys().find(name);
        deleted += key ? call.server.keys().remove(*key).keys : 0;
    }
    return Reply::number(deleted);
}

Reply flushKeys(Call& call) {
    if (!call.server.isPrimary()) {
        return Reply::error("READONLY You can't write against a read only replica.");
    }
    if (call.arguments.size() > 1 || (call.arguments.size() == 1 && call.word(0) != "sync")) {
        return syntaxError();
    }
    call.cost = flush(call.world, call.server);
    return ok();
}

} // namespace

std::vector<CommandSpec> valueCommands() {
    return {{"dump", 2, dump},
            {"memory|usage", -3, memoryUsage},
            {"object|idletime", 3, idleTime},
            {"type", 2, keyType},
            {"get", 2, getValue},
            {"set", -3, setValue},
            {"del", -2, deleteKeys},
            {"flushdb", -1, flushKeys},
            {"flushall", -1, flushKeys}};
}

} // namespace slotscope::sim
