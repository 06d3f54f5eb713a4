#include "sim/atomic_move.h"
#include "sim/commands/call.h"

namespace slotscope::sim {
namespace {

Reply importSlots(Call& call) {
    Server& target = call.server;
    if (call.arguments.size() % 2 == 0) {
        return err("wrong number of arguments for 'cluster|migration' command");
    }
    std::size_t next = 1;
    const auto slots = readSlotRanges(call, next);
    if (!slots || next != call.arguments.size()) {
        return slots ? invalidSlot() : slots.error();
    }
    if (!target.isPrimary()) {
        return err("slot migration not allowed on replica.");
    }
    if (target.hasOpenSlots()) {
        return err("all slot states must be STABLE to start a slot migration task.");
    }
    const Slot first = slots->ranges().front().first;
    const ServerIndex owner = target.view().ownerOf(first);
    if (owner == kNobody) {
        return err("slot has no owner: {}", first);
    }
    if (!(*slots - target.view().lines[owner].slots).empty()) {
        return err("slots belong to different source nodes");
    }
    if (owner == target.index) {
        return err("this node is already the owner of the slot range");
    }
    if (!activeMoves(target).empty()) {
        return err("another ASM task is already in progress");
    }
    return Reply::bulk(startAtomicMove(call.world, call.world.servers[owner], target, *slots).id);
}

const char* taskState(const AtomicMove& move, bool importing) {
    switch (move.state) {
    case AtomicMove::State::Copying:
        if (move.progress < 1) {
            return importing ? "accumulate-buffer" : "send-bulk-and-stream";
        }
        return importing ? "wait-stream-eof" : "stream-eof";
    case AtomicMove::State::Done:
        return "completed";
    case AtomicMove::State::Cancelled:
        return importing ? "canceled" : "failed";
    default:
        return "failed";
    }
}

Reply describeTask(const Call& call, const AtomicMove& move) {
    const bool importing = move.target == call.server.index;
    const auto milliseconds = [](TimePoint time) { return Reply::number(time.time_since_epoch() / 1ms); };
    return fieldList(
        {{"id", Reply::bulk(move.id)},
         {"slots", Reply::bulk(formatSlotRanges(move.slots))},
         {"source", Reply::bulk(call.world.servers[move.source].id())},
         {"dest", Reply::bulk(call.world.servers[move.target].id())},
         {"operation", Reply::bulk(importing ? "import" : "migrate")},
         {"state", Reply::bulk(taskState(move, importing))},
         {"last_error", Reply::bulk(move.error)},
         {"retries", Reply::number(move.retries)},
         {"create_time", milliseconds(move.createdAt)},
         {"start_time", milliseconds(move.createdAt)},
         {"end_time", move.active() ? Reply::number(-1) : milliseconds(move.changedAt)},
         {"write_pause_ms", Reply::number(!importing && move.state == AtomicMove::State::Done ? 2 : 0)}});
}

Reply migrationTasks(Call& call) {
    const std::string action = call.word(0);
    if (action == "import") {
        return importSlots(call);
    }
    const bool all = call.word(1) == "all" && call.arguments.size() == 2;
    const bool one = call.word(1) == "id" && call.arguments.size() == 3;
    if ((action != "status" && action != "cancel") || (!all && !one)) {
        return err("unknown argument");
    }
    if (action == "cancel") {
        int cancelled = 0;
        for (AtomicMove* move : activeMoves(call.server)) {
            if (all || move->id == call.arguments[2]) {
                cancelAtomicMove(call.world, *move, call.server);
                ++cancelled;
            }
        }
        return Reply::number(cancelled);
    }
    Reply tasks = Reply::array({});
    for (const auto& move : call.server.atomicMoves) {
        if (all || move->id == call.arguments[2]) {
            tasks.elements.push_back(describeTask(call, *move));
        }
    }
    return tasks;
}

} // namespace

std::vector<CommandSpec> redisMigrationCommands() {
    return {{"cluster|migration", -4, migrationTasks, true,
             [](const ServerVersion& version) { return version.atLeast(Product::Redis, 8, 4); }}};
}

} // namespace slotscope::sim
