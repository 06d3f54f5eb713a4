#include "sim/atomic_move.h"
#include "sim/commands/call.h"
#include "sim/load.h"

namespace slotscope::sim {
namespace {

// A slot can stand for more keys than there is real memory to name.
constexpr std::int64_t kMaxListedKeys = 500'000;

// Redis 8 hides the keys of a slot that its shard neither owns nor imports.
bool showsSlot(const Call& call, Slot slot) {
    return call.server.isValkey() || call.server.isRedis7() || call.server.shardSlots().contains(slot) ||
           call.server.importing.contains(slot);
}

Reply namesOf(Call& call, const std::vector<Key>& keys, std::string_view pattern = "*") {
    Reply names = Reply::array({});
    names.elements.reserve(keys.size());
    for (const Key key : keys) {
        if (std::string name = call.server.keys().name(key); pattern == "*" || matchesGlob(pattern, name)) {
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
    const std::int64_t arriving = call.server.isValkey() ? arrivingKeys(call.world, call.server, *slot) : 0;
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
    return namesOf(call, call.server.keys().sample(
                             *slot, showsSlot(call, *slot) ? std::min(*limit, kMaxListedKeys) : 0));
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
        setting.empty() ? call.server.setup.slotStats : setting != "no") {
        if (!call.server.isValkey() && setting.empty()) {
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

Reply randomKey(Call& call) {
    const Server& server = call.server;
    const auto key = server.keys().pick(call.world.noise[8][call.session.id][call.session.keysDrawn++]);
    return key ? Reply::bulk(server.keys().name(*key)) : Reply();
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
            count = std::min(*call.number(index + 1), kMaxListedKeys);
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
            {"randomkey", 1, randomKey},
            {"cluster|countkeysinslot", 3, countKeysInSlot},
            {"cluster|getkeysinslot", 4, getKeysInSlot},
            {"cluster|slot-stats", -4, slotStats, false,
             [](const ServerVersion& version) { return version.hasSlotStats(); }}};
}

} // namespace slotscope::sim
