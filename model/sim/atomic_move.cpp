#include "sim/atomic_move.h"

#include "sim/memory.h"
#include "sim/roles.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

using MovePointer = std::shared_ptr<AtomicMove>;

constexpr Duration kCopyStep = 100ms;
constexpr Duration kRetryDelay = 1s;
constexpr double kCopySecondsPerKey = 0.5e-6;
constexpr double kCopySecondsPerByte = 3e-9;

void settle(World& world, AtomicMove& move, AtomicMove::State state, std::string error = {}) {
    move.state = state;
    move.error = std::move(error);
    move.changedAt = world.now();
    move.progress = 0;
    move.retrying = state == AtomicMove::State::Failed && !world.servers[move.target].isValkey();
}

void beginCopy(World& world, const MovePointer& move) {
    settle(world, *move, AtomicMove::State::Copying);
    move->size = {};
    for (const Slot slot : move->slots.list()) {
        move->size += world.servers[move->source].keys().tally(slot);
    }
    for (const ServerIndex end : {move->source, move->target}) {
        if (auto& moves = world.servers[end].atomicMoves; std::ranges::find(moves, move) == moves.end()) {
            moves.insert(moves.begin(), move);
        }
    }
}

// A restart forgets the move, however soon it comes.
bool hasDroppedOut(const World& world, const Server& end, const Server& other, const AtomicMove& move) {
    return end.state == Server::State::Killed || world.standingOn(other.side, end) == Standing::Failed ||
           std::ranges::find(end.atomicMoves, &move, &MovePointer::get) == end.atomicMoves.end();
}

// Empty if the copy can go on.
std::string obstacle(const World& world, const AtomicMove& move) {
    const Server& source = world.servers[move.source];
    const Server& target = world.servers[move.target];
    if (hasDroppedOut(world, source, target, move) || hasDroppedOut(world, target, source, move)) {
        return "Connection lost";
    }
    if (!source.isPrimary() || !target.isPrimary() || !(move.slots - source.self().slots).empty()) {
        return "Slots are no longer owned by source node";
    }
    if (source.hasOpenSlots() || target.hasOpenSlots()) {
        return "A slot is being manually migrated";
    }
    if (target.isValkey()) {
        return isFull(world, target) ? "Ran out of memory (OOM) during slot import" : "";
    }
    const bool queued = activeMoves(source).size() > 1 && activeMoves(source).back() != &move;
    return queued ? "Another ASM task is already in progress" : "";
}

// The two ends settle the epochs between them, so unlike a classic close this leaves no stale claim.
void handOver(World& world, AtomicMove& move) {
    Server& source = world.servers[move.source];
    Server& target = world.servers[move.target];
    noteShardPeak(world, source);
    for (const Slot slot : move.slots.list()) {
        target.keys().take(slot, source.keys());
    }
    View& targetView = world.edit(target);
    targetView.currentEpoch = std::max(targetView.currentEpoch, source.view().currentEpoch);
    targetView.assign(move.slots, target.index);
    bumpEpoch(world, target);

    View& sourceView = world.edit(source);
    sourceView.currentEpoch = target.view().currentEpoch;
    sourceView.lines[target.index].epoch = target.self().epoch;
    sourceView.assign(move.slots, target.index);
    settle(world, move, AtomicMove::State::Done);
    afterGrowth(world, target);
    if (source.self().slots.empty() && world.scenario.allowReplicaMigration) {
        follow(world, source, target);
    }
}

// A source sends one snapshot at a time, the oldest first.
bool hasTurn(const World& world, const AtomicMove& move) {
    const Server& source = world.servers[move.source];
    const auto moves = activeMoves(source);
    const auto oldest = std::find_if(moves.rbegin(), moves.rend(), [&](const AtomicMove* other) {
        return other->source == move.source && other->state == AtomicMove::State::Copying;
    });
    return World::linked(source, world.servers[move.target]) && oldest != moves.rend() && *oldest == &move;
}

void copyStep(World& world, AtomicMove& move) {
    if (std::string error = obstacle(world, move); !error.empty()) {
        settle(world, move, AtomicMove::State::Failed, std::move(error));
    } else if (move.progress >= 1) {
        handOver(world, move);
    } else if (hasTurn(world, move)) {
        const double seconds = static_cast<double>(move.size.keys) * kCopySecondsPerKey +
                               static_cast<double>(move.size.bytes) * kCopySecondsPerByte;
        move.progress = std::min(1.0, move.progress + toSeconds(kCopyStep) / std::max(seconds, 1e-3));
        afterGrowth(world, world.servers[move.target]);
    }
}

void retry(World& world, const MovePointer& move) {
    const Server& target = world.servers[move->target];
    const ServerIndex owner = target.view().ownerOf(move->slots.ranges().front().first);
    if (target.state == Server::State::Killed || !target.isPrimary() || owner == kNobody ||
        owner == target.index) {
        settle(world, *move, AtomicMove::State::Cancelled);
        return;
    }
    ++move->retries;
    move->source = owner;
    beginCopy(world, move);
}

void keepMoving(World& world, const MovePointer& move) {
    world.later(move->retrying ? kRetryDelay : kCopyStep, [&world, move] {
        if (move->retrying) {
            retry(world, move);
        }
        if (move->state == AtomicMove::State::Copying) {
            copyStep(world, *move);
        }
        if (move->active()) {
            keepMoving(world, move);
        }
    });
}

} // namespace

const AtomicMove& startAtomicMove(World& world, Server& source, Server& target, const SlotSet& slots) {
    const auto move =
        std::make_shared<AtomicMove>(AtomicMove{.id = world.noise[5][world.atomicMovesStarted++].id(),
                                                .source = source.index,
                                                .target = target.index,
                                                .slots = slots,
                                                .createdAt = world.now()});
    beginCopy(world, move);
    keepMoving(world, move);
    return *move;
}

std::vector<AtomicMove*> activeMoves(const Server& server) {
    std::vector<AtomicMove*> moves;
    for (const MovePointer& move : server.atomicMoves) {
        const bool involved =
            move->target == server.index || (move->source == server.index && !move->retrying);
        if (move->active() && involved) {
            moves.push_back(move.get());
        }
    }
    return moves;
}

void cancelAtomicMove(World& world, AtomicMove& move, const Server& canceller) {
    if (canceller.isValkey() || canceller.index == move.target) {
        settle(world, move, AtomicMove::State::Cancelled);
    } else {
        settle(world, move, AtomicMove::State::Failed, "Connection lost");
    }
}

Tally arrivingKeys(const Server& target) {
    Tally tally;
    for (const AtomicMove* move : activeMoves(target)) {
        if (move->target == target.index) {
            tally += {move->copiedOf(move->size.keys), move->copiedOf(move->size.bytes)};
        }
    }
    return tally;
}

std::int64_t arrivingKeys(const World& world, const Server& target, Slot slot) {
    for (const AtomicMove* move : activeMoves(target)) {
        if (move->target == target.index && move->slots.contains(slot)) {
            return move->copiedOf(world.servers[move->source].keys().tally(slot).keys);
        }
    }
    return 0;
}

} // namespace slotscope::sim
