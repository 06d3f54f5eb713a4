#include "sim/atomic_move.h"
#include "sim/commands/call.h"
#include "sim/load.h"
#include "sim/memory.h"
#include "sim/roles.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

Reply openSlot(Call& call, Slot slot, bool importing) {
    Server& server = call.server;
    if (server.self().slots.contains(slot) == importing) {
        return err("I'm {} the owner of hash slot {}", importing ? "already" : "not", slot);
    }
    const Server* peer = call.world.knownTo(server, call.arguments[2]);
    if (peer == nullptr) {
        return err("I don't know about node {}", call.arguments[2]);
    }
    if (!server.view().lines[peer->index].isPrimary()) {
        return err("Target node is not a master");
    }
    if (call.server.isValkey() && peer == &server) {
        return err("Target node is myself");
    }
    if (!importing && server.migrating.empty()) {
        noteShardPeak(call.world, server);
    }
    (importing ? server.importing : server.migrating)[slot] = peer->index;
    return ok();
}

Reply closeSlot(Call& call, Slot slot) {
    World& world = call.world;
    Server& server = call.server;
    Server* owner = world.knownTo(server, call.arguments[2]);
    if (owner == nullptr) {
        return err("Unknown node {}", call.arguments[2]);
    }
    if (!server.view().lines[owner->index].isPrimary()) {
        return err("Target node is not a master");
    }
    const bool givesAway = server.self().slots.contains(slot) && owner != &server;
    const bool empty = server.keys().tally(slot).keys == 0;
    if (givesAway && !empty) {
        return err("Can't assign hashslot {} to a different node while I still hold keys for this hash slot.",
                   slot);
    }
    if (empty) {
        server.migrating.erase(slot);
    }
    if (!server.view().lines[owner->index].slots.contains(slot)) {
        world.edit(server).assign({slot, slot}, owner->index);
    }
    if (givesAway && server.self().slots.empty() && world.scenario.allowReplicaMigration) {
        follow(world, server, *owner);
    }
    if (owner == &server && server.importing.erase(slot) > 0) {
        bumpEpoch(world, server);
    }
    return ok();
}

Reply setSlot(Call& call) {
    if (!call.server.isPrimary()) {
        return err("Please use SETSLOT only with masters.");
    }
    const auto slot = call.slot(0);
    if (!slot) {
        return invalidSlot();
    }
    for (const AtomicMove* move : activeMoves(call.server)) {
        if (call.server.isValkey()) {
            return err("Slot {} in progress.", move->source == call.server.index ? "export" : "import");
        }
        if (move->slots.contains(*slot)) {
            return err("Slot {} is currently in an active atomic slot migration. CLUSTER SETSLOT cannot be "
                       "used at this time. To perform a legacy slot migration instead, first cancel the "
                       "ongoing task with CLUSTER MIGRATION CANCEL",
                       *slot);
        }
    }
    std::size_t count = call.arguments.size();
    if (call.server.isValkey() && count > 3 && call.word(count - 2) == "timeout") {
        count -= 2;
    }
    call.cost = 5us;
    // Redirections are counted by the slots that are open. A run of closes counts once.
    countLoad(call.world, call.server);
    const std::string action = call.word(1);
    if ((action == "importing" || action == "migrating") && count == 3) {
        return openSlot(call, *slot, action == "importing");
    }
    if (action == "node" && count == 3) {
        return closeSlot(call, *slot);
    }
    if (action == "stable" && count == 2) {
        call.server.migrating.erase(*slot);
        call.server.importing.erase(*slot);
        call.world.changed(); // the marker may have kept out another node's claim
        return ok();
    }
    return err("Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP");
}

struct Migration {
    std::span<const std::string> names;
    bool copy = false;
    bool replace = false;
    std::optional<std::pair<std::string, std::string>> login;
};

std::optional<Migration> parseMigration(const Call& call) {
    const auto arguments = call.arguments;
    Migration migration{.names = arguments.subspan(2, 1)};
    for (std::size_t index = 5; index < arguments.size(); ++index) {
        const std::string option = call.word(index);
        if (option == "copy") {
            migration.copy = true;
        } else if (option == "replace") {
            migration.replace = true;
        } else if (option == "auth" && index + 1 < arguments.size()) {
            migration.login = {"default", arguments[++index]};
        } else if (option == "auth2" && index + 2 < arguments.size()) {
            migration.login = {arguments[index + 1], arguments[index + 2]};
            index += 2;
        } else if (option == "keys" && arguments[2].empty()) {
            migration.names = arguments.subspan(index + 1);
            break;
        } else {
            return std::nullopt;
        }
    }
    return migration;
}

// Why the target would refuse every key of the slot; empty if it would not.
std::string targetRefusal(const World& world, const Server& target, Slot slot, const Migration& migration) {
    if (migration.login && !acceptsLogin(world.scenario, migration.login->first, migration.login->second)) {
        return "WRONGPASS invalid username-password pair or user is disabled.";
    }
    if (!migration.login && !world.scenario.password.empty()) {
        return "NOAUTH Authentication required.";
    }
    return redirection(world, target, slot, true, false).value_or(Reply()).text;
}

// A refused key stays, and the rest of the batch moves.
Reply transfer(Call& call, Server& target, const std::vector<Key>& keys, const Migration& migration) {
    World& world = call.world;
    Keyspace& source = call.server.keys();
    const std::int64_t limit = target.evicts() ? 0 : target.setup.maxMemory;
    const std::int64_t overhead =
        limit > 0 ? memoryOf(world, target).limited() - target.keys().total().bytes : 0;
    std::string refusal;
    std::int64_t bytes = 0;
    for (const Key key : keys) {
        if (!source.contains(key)) {
            continue; // it was named twice
        }
        bytes += source.bytes(key);
        const bool named = source.value(key) != nullptr || target.keys().writtenBytes() > 0;
        if (limit > 0 && overhead + target.keys().total().bytes > limit) {
            refusal = refusal.empty() ? kOutOfMemory : refusal;
        } else if (!migration.replace &&
                   (named ? target.keys().find(source.name(key)).has_value() : target.keys().contains(key))) {
            refusal = refusal.empty() ? "BUSYKEY Target key name already exists." : refusal;
        } else {
            target.keys().copy(key, source);
            if (!migration.copy) {
                source.remove(key);
            }
        }
    }
    afterGrowth(world, target);
    const Duration restoring = 1us * std::ssize(keys);
    call.cost +=
        world.roundTrip + restoring + fromSeconds(static_cast<double>(bytes) / kTransferBytesPerSecond);
    Statistics::Calls& restores = target.statistics.commands["restore-asking"];
    restores.calls += std::ssize(keys);
    restores.microseconds += restoring.count();
    target.statistics.bytesIn += bytes;
    return refusal.empty() ? ok() : err("Target instance replied with error: {}", refusal);
}

Reply migrate(Call& call) {
    World& world = call.world;
    const Server& source = call.server;
    const auto migration = parseMigration(call);
    if (!migration) {
        return syntaxError();
    }
    if (migration->names.empty()) {
        return Reply::status("NOKEY");
    }
    const Slot slot = keySlot(migration->names.front());
    std::vector<Key> keys;
    for (const std::string& name : migration->names) {
        const auto key = source.keys().find(name);
        if ((key ? key->slot : keySlot(name)) != slot) {
            return crossSlot();
        }
        if (key) {
            keys.push_back(*key);
        }
    }
    // MIGRATE runs on either end of an open slot.
    if (auto elsewhere = redirection(world, source, slot, true, false)) {
        return *std::move(elsewhere);
    }
    if (!call.number(3) || !call.number(4)) {
        return notAnInteger();
    }
    if (keys.empty()) {
        return Reply::status("NOKEY");
    }
    Server* target = world.serverAt({call.arguments[0], parseNumber<int>(call.arguments[1]).value_or(0)});
    if (target == nullptr || target->state == Server::State::Killed) {
        return Reply::error("IOERR error or timeout writing to target instance");
    }
    if (!World::linked(source, *target) || target->data == source.data) {
        call.cost += call.number(4) > 0 ? 1ms * std::min<std::int64_t>(*call.number(4), 24h / 1ms) : 1s;
        return Reply::error("IOERR error or timeout reading to target instance");
    }
    if (const std::string refusal = targetRefusal(world, *target, slot, *migration); !refusal.empty()) {
        return err("Target instance replied with error: {}", refusal);
    }
    return transfer(call, *target, keys, *migration);
}

// Only MIGRATE sends this in earnest, but a client may try whether its user has the right to it.
Reply restoreAsking(Call& call) {
    if (auto elsewhere = redirection(call.world, call.server, keySlot(call.arguments[0]), true, false)) {
        return *std::move(elsewhere);
    }
    return call.number(1) >= 0 ? err("DUMP payload version or checksum are wrong")
                               : err("Invalid TTL value, must be >= 0");
}

} // namespace

std::vector<CommandSpec> classicMoveCommands() {
    return {{"cluster|setslot", -4, setSlot, true},
            {"migrate", -6, migrate},
            {"restore-asking", -4, restoreAsking}};
}

} // namespace slotscope::sim
