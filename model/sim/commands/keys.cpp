#include "sim/atomic_move.h"
#include "sim/commands/call.h"
#include "sim/load.h"

namespace slotscope::sim {
namespace {

// Redis 8 hides the keys of a slot that its shard neither owns nor imports.
bool showsSlot(const Call& call, Slot slot) {
    return call.world.isValkey() || call.world.isRedis7() || call.server.shardSlots().contains(slot) ||
           call.server.importing.contains(slot);
}

Reply namesOf(Call& call, const std::vector<Key>& keys, std::string_view pattern = "*") {
    Reply names = Reply::array({});
    names.elements.reserve(keys.size());
    for (const Key key : keys) {
        if (std::string name = call.world.catalog.name(key); pattern == "*" || matchesGlob(pattern, name)) {
            names.elements.push_back(Reply::bulk(std::move(name)));
        }
    }
    call.cost += Duration(keys.size() / 5);
    return names;
}

Reply countKeysInSlot(Call& call) {
    const auto slot = call.slot(0);
    if (!slot) {
        return call.number(0) ? err("Invalid slot") : notAnInteger();
    }
    const std::int64_t arriving = call.world.isValkey() ? arrivingKeys(call.world, call.server, *slot) : 0;
    return Reply::number(showsSlot(call, *slot) ? call.server.keys().tally(*slot).keys + arriving : 0);
}

Reply getKeysInSlot(Call& call) {
    const auto slot = call.slot(0);
    const auto limit = call.number(1);
    if (!call.number(0) || !limit) {
        return notAnInteger();
    }
    if (!slot || *limit < 0) {
        return err("Invalid slot or number of keys");
    }
    return namesOf(call, call.server.keys().list({*slot, 0}, *slot, showsSlot(call, *slot) ? *limit : 0));
}

Reply statsOfSlot(const Call& call, Slot slot) {
    const World& world = call.world;
    const Tally tally = call.server.keys().tally(slot);
    std::vector<Reply> fields;
    fields.reserve(10);
    const auto add = [&](const char* name, auto value) {
        fields.push_back(Reply::bulk(name));
        fields.push_back(Reply::number(static_cast<std::int64_t>(value)));
    };
    add("key-count", tally.keys);
    if (const std::string& setting = call.server.slotStatsSetting;
        setting.empty() ? world.scenario.slotStats : setting != "no") {
        if (!world.isValkey() && setting.empty()) {
            add("memory-bytes", tally.bytes);
        }
        const Cost cost = world.workload.cost(slotWork(world, call.server, slot));
        add("cpu-usec", cost.microseconds);
        add("network-bytes-in", cost.bytesIn);
        add("network-bytes-out", cost.bytesOut);
    }
    Reply entry = Reply::array({});
    entry.elements.reserve(2);
    entry.elements.push_back(Reply::number(slot));
    entry.elements.push_back(Reply::array(std::move(fields)));
    return entry;
}

Reply slotStats(Call& call) {
    if (call.word(0) != "slotsrange" || call.arguments.size() != 3) {
        return err("unknown subcommand or wrong number of arguments for 'SLOT-STATS'. Try CLUSTER HELP.");
    }
    const auto first = call.slot(1);
    const auto last = call.slot(2);
    if (!first || !last) {
        return invalidSlot();
    }
    if (*first > *last) {
        return err("Start slot number {} is greater than end slot number {}", *first, *last);
    }
    countLoad(call.world, call.server);
    const std::vector<Slot> slots = (call.server.shardSlots() & SlotSet(*first, *last)).list();
    Reply reply = Reply::array({});
    reply.elements.reserve(slots.size());
    for (const Slot slot : slots) {
        reply.elements.push_back(statsOfSlot(call, slot));
    }
    call.cost += Duration(slots.size() * 2 / 5);
    return reply;
}

// Routes a command that reads one key, and hands `read` the key if it is there.
template <class Read>
Reply readKey(Call& call, Read read) {
    const Server& server = call.server;
    const Slot slot = keySlot(call.arguments[0]);
    if (auto elsewhere = redirection(call.world, server, slot, call.session.asking, call.session.readOnly)) {
        return *std::move(elsewhere);
    }
    if (const auto key = call.world.catalog.find(call.arguments[0]); key && server.keys().contains(*key)) {
        return read(*key);
    }
    const auto& migrating = (call.world.isValkey() ? call.world.primaryOf(server) : server).migrating;
    if (const auto open = migrating.find(slot);
        open != migrating.end() && server.shardSlots().contains(slot)) {
        return Reply::error(
            fmt::format("ASK {} {}", slot, call.world.servers[open->second].address.toString()));
    }
    return {};
}

Reply memoryUsage(Call& call) {
    if (call.arguments.size() > 1 && (call.arguments.size() != 3 || call.word(1) != "samples")) {
        return syntaxError();
    }
    call.cost = 2us;
    return readKey(call, [&](Key key) { return Reply::number(call.world.catalog.bytes(key)); });
}

// Keys have no values here, but two copies of one key dump alike.
Reply dump(Call& call) {
    return readKey(call, [&](Key key) { return Reply::bulk(call.world.noise[key.slot][key.index].id()); });
}

Reply scan(Call& call) {
    const auto cursor = call.number(0);
    if (!cursor || *cursor < 0) {
        return err("invalid cursor");
    }
    std::int64_t count = 10;
    std::string_view pattern = "*";
    for (std::size_t index = 1; index < call.arguments.size(); index += 2) {
        if (call.word(index) == "count" && call.number(index + 1) > 0) {
            count = *call.number(index + 1);
        } else if (call.word(index) == "match" && index + 1 < call.arguments.size()) {
            pattern = call.arguments[index + 1];
        } else {
            return syntaxError();
        }
    }
    const std::vector<Key> keys = call.server.keys().list(
        {static_cast<Slot>(*cursor % kSlotCount), *cursor / kSlotCount}, kSlotCount - 1, count);
    const std::int64_t next =
        std::ssize(keys) < count ? 0 : (keys.back().index + 1) * kSlotCount + keys.back().slot;
    Reply reply = Reply::array({Reply::bulk(std::to_string(next))});
    reply.elements.push_back(namesOf(call, keys, pattern));
    return reply;
}

} // namespace

std::vector<CommandSpec> keyCommands() {
    return {{"dbsize", 1, [](Call& call) { return Reply::number(call.server.keys().total().keys); }},
            {"scan", -2, scan},
            {"dump", 2, dump},
            {"memory|usage", -3, memoryUsage},
            {"cluster|countkeysinslot", 3, countKeysInSlot},
            {"cluster|getkeysinslot", 4, getKeysInSlot},
            {"cluster|slot-stats", -4, slotStats, false,
             [](const ServerVersion& version) { return version.hasSlotStats(); }}};
}

} // namespace slotscope::sim
