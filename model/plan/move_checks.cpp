#include "plan/move_checks.h"

#include "plan/check_kinds.h"
#include "plan/move_cost.h"
#include "plan/plan_checks.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

void checkFit(CheckList& list, const MoveStep& step, const MoveStanding& standing) {
    const auto* remedy = "Make a new plan from the cluster as it is now.";
    if (standing.target == nullptr || (standing.source == nullptr && !standing.done())) {
        const NodeRef& gone = standing.target == nullptr ? step.target.primary : step.source.primary;
        list.fail(checks::kPlanFits, fmt::format("The shard of {} is not part of this cluster.", gone.name()),
                  remedy);
    } else if (!step.target.includes(standing.target->id) && !standing.done()) {
        list.fail(checks::kPlanFits,
                  fmt::format("{} has become a replica of {}.", step.target.primary.name(),
                              standing.target->name()),
                  remedy);
    } else if (!standing.strayed.empty()) {
        const Node* owner = list.state.topology->ownerOf(standing.strayed.ranges().front().first);
        const SlotSet there = owner != nullptr ? standing.strayed & owner->slots
                                               : standing.strayed - list.state.topology->covered();
        list.fail(checks::kPlanFits,
                  fmt::format("{} ({}) should be on {} or {}, but {}.", counted(there.size(), "slot"),
                              there.brief(), step.source.primary.name(), step.target.primary.name(),
                              owner != nullptr ? "the owner is now " + owner->name() : "there is no owner"),
                  remedy);
    }
}

/// Whether a marker is what an interrupted run of this step leaves.
bool leftBy(const MoveStep& step, const Topology& topology, const Node& node, const Marker& marker) {
    const bool migrating = marker.direction == Marker::Direction::Migrating;
    const ShardRef& here = migrating ? step.source : step.target;
    const ShardRef& there = migrating ? step.target : step.source;
    const Node* peer = there.primaryIn(topology);
    return step.slots.contains(marker.slot) && here.primaryIn(topology) == &node &&
           (there.includes(marker.peer) || (peer != nullptr && peer->id == marker.peer));
}

void checkOpenSlots(CheckList& list, const std::vector<MoveStep>& steps) {
    const Topology& topology = *list.state.topology;
    for (const Node& node : topology.nodes()) {
        SlotSet foreign;
        for (const Marker& marker : node.markers) {
            if (std::ranges::none_of(
                    steps, [&](const MoveStep& step) { return leftBy(step, topology, node, marker); })) {
                foreign.add(marker.slot);
            }
        }
        if (!foreign.empty()) {
            list.fail(checks::kNoOtherMove,
                      fmt::format("{} has {} open for another move ({}).", node.name(),
                                  counted(foreign.size(), "slot"), foreign.brief()),
                      "Let that move finish, or apply its plan again.");
        }
    }
}

void checkRoom(CheckList& list, const Node& target, Figure incoming) {
    // Left free for replication buffers, fragmentation and the writes that arrive meanwhile.
    constexpr double usableShare = 0.9;
    list.run(checks::kTargetRoom);
    std::vector<const Node*> members = list.state.topology->replicasOf(target);
    members.insert(members.begin(), &target);
    for (const Node* member : members) {
        const Info* info = list.state.statusOf(member->id).info();
        const Figure limit = info == nullptr     ? std::nullopt
                             : info->maxMemory() ? info->maxMemory()
                                                 : info->number("total_system_memory");
        if (!(limit > 0) || !info->limitedMemory() || incoming == 0) {
            continue;
        }
        if (!incoming) {
            list.fail(checks::kTargetRoom,
                      fmt::format("The size of the slots for {} could not be measured.", target.name()),
                      "Grant +cluster|countkeysinslot, or accept the check if you know that they fit.");
        } else if (const double needed = *info->limitedMemory() + *incoming; needed > *limit * usableShare) {
            const std::string reason = fmt::format(
                "{} would hold ≈ {}, over {:.0f}% of its {} of {}.", member->name(), formatBytes(needed),
                usableShare * 100, info->maxMemory() ? "maxmemory" : "machine's memory", formatBytes(limit));
            if (member == &target) {
                list.fail(checks::kTargetRoom, reason,
                          "Move fewer slots, pick another target, or give it more memory.");
            } else {
                list.warn(checks::kTargetRoom, reason,
                          "As a replica it takes the keys, but it could not serve as the primary.");
            }
        }
    }
}

} // namespace

void checkMoves(CheckList& list, const Plan& plan) {
    const auto steps = plan.stepsOf<MoveStep>();
    if (steps.empty()) {
        return;
    }
    std::map<const Node*, Figure> incoming;
    for (const MoveStep& step : steps) {
        const MoveStanding standing = standingOf(step, *list.state.topology);
        checkFit(list, step, standing);
        if (!standing.pending()) {
            continue;
        }
        requireUp(list, *standing.source);
        requireUp(list, *standing.target);
        Figure& total = incoming.try_emplace(standing.target, 0).first->second;
        const Figure bytes = bytesInSlots(list.state, *standing.source, standing.remaining);
        total = total && bytes ? Figure(*total + *bytes) : std::nullopt;
    }
    checkOpenSlots(list, steps);
    for (const auto& [target, bytes] : incoming) {
        checkRoom(list, *target, bytes);
    }
}

} // namespace slotscope
