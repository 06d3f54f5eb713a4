#include "sim/atomic_move.h"
#include "sim/commands/call.h"

namespace slotscope::sim {
namespace {

struct Export {
    SlotSet slots;
    Server* target = nullptr;
};

// SLOTSRANGE first last [first last…] NODE id
tl::expected<Export, Reply> readExport(const Call& call, std::size_t& next, const SlotSet& busy) {
    const Server& source = call.server;
    if (call.word(next++) != "slotsrange") {
        return tl::unexpected(syntaxError());
    }
    const auto slots = readSlotRanges(call, next);
    if (!slots) {
        return tl::unexpected(slots.error());
    }
    const ServerIndex owner = source.view().ownerOf(slots->ranges().front().first);
    if (owner != kNobody && !(*slots - source.view().lines[owner].slots).empty()) {
        return tl::unexpected(err("Requested slots span multiple shards"));
    }
    if (owner != source.index) {
        return tl::unexpected(err("Slots are not served by this node."));
    }
    if (const SlotSet overlap = *slots & busy; !overlap.empty()) {
        return tl::unexpected(err("I am already migrating slot {}.", overlap.ranges().front().first));
    }
    if (call.word(next) != "node" || next + 1 >= call.arguments.size()) {
        return tl::unexpected(syntaxError());
    }
    const std::string& id = call.arguments[next + 1];
    next += 2;
    Server* target = call.world.knownTo(source, id);
    if (target == nullptr) {
        return tl::unexpected(err("Unknown node name: {}", id));
    }
    if (target == &source) {
        return tl::unexpected(err("Target node can not be this node."));
    }
    return Export{*slots, target};
}

Reply migrateSlots(Call& call) {
    Server& source = call.server;
    if (!source.isPrimary()) {
        return err("Slot migration can only be used on primary nodes.");
    }
    if (source.hasOpenSlots()) {
        return err("Slots are being manually {}", source.migrating.empty() ? "imported" : "migrated");
    }
    SlotSet busy;
    for (const AtomicMove* move : activeMoves(source)) {
        busy |= move->slots;
    }
    std::vector<Export> exports;
    for (std::size_t next = 0; next < call.arguments.size();) {
        const auto job = readExport(call, next, busy);
        if (!job) {
            return job.error();
        }
        busy |= exports.emplace_back(*job).slots;
    }
    for (const Export& job : exports) {
        startAtomicMove(call.world, source, *job.target, job.slots);
    }
    return ok();
}

const char* jobState(const AtomicMove& move, bool exporting) {
    switch (move.state) {
    case AtomicMove::State::Copying:
        if (!exporting) {
            return "receiving-snapshot";
        }
        return move.progress == 0  ? "waiting-to-snapshot"
               : move.progress < 1 ? "snapshotting"
                                   : "failover-granted";
    case AtomicMove::State::Done:
        return "success";
    case AtomicMove::State::Cancelled:
        return exporting ? "cancelled" : "failed";
    default:
        return "failed";
    }
}

Reply listJobs(Call& call) {
    const auto seconds = [](TimePoint time) { return Reply::number(time.time_since_epoch() / 1s); };
    Reply jobs = Reply::array({});
    for (const auto& move : call.server.atomicMoves) {
        const bool exporting = move->source == call.server.index;
        jobs.elements.push_back(
            fieldList({{"name", Reply::bulk(move->id)},
                       {"operation", Reply::bulk(exporting ? "EXPORT" : "IMPORT")},
                       {"slot_ranges", Reply::bulk(formatSlotRanges(move->slots))},
                       {"target_node", Reply::bulk(call.world.servers[move->target].id())},
                       {"source_node", Reply::bulk(call.world.servers[move->source].id())},
                       {"create_time", seconds(move->createdAt)},
                       {"last_update_time", seconds(move->changedAt)},
                       {"last_ack_time", seconds(move->active() ? call.world.now() : move->changedAt)},
                       {"state", Reply::bulk(jobState(*move, exporting))},
                       {"message", Reply::bulk(move->error)},
                       {"cow_size", Reply::number(0)},
                       {"remaining_repl_size", Reply::number(0)}}));
    }
    return jobs;
}

Reply cancelJobs(Call& call) {
    auto moves = activeMoves(call.server);
    std::erase_if(moves, [&](const AtomicMove* move) { return move->source != call.server.index; });
    for (AtomicMove* move : moves) {
        cancelAtomicMove(call.world, *move, call.server);
    }
    return moves.empty() ? err("No migrations ongoing") : ok();
}

} // namespace

std::vector<CommandSpec> valkeyMigrationCommands() {
    const auto exists = [](const ServerVersion& version) { return version.atLeast(Product::Valkey, 9); };
    return {{"cluster|migrateslots", -4, migrateSlots, true, exists},
            {"cluster|getslotmigrations", 2, listJobs, true, exists},
            {"cluster|cancelslotmigrations", 2, cancelJobs, true, exists}};
}

} // namespace slotscope::sim
