#include "plan/move_checks.h"

#include "cluster/figures.h"
#include "plan/check_kinds.h"
#include "plan/move_cost.h"
#include "plan/move_method.h"
#include "plan/plan_checks.h"
#include "plan/repair_checks.h"
#include "plan/standing.h"

#include <ranges>

namespace slotscope {
namespace {

void checkFit(CheckList& list, const MoveStep& step, const MoveStanding& standing) {
    if (standing.target == nullptr || (standing.source == nullptr && !standing.done())) {
        const NodeRef& gone = standing.target == nullptr ? step.target.primary : step.source.primary;
        list.fail(checks::kPlanFits, fmt::format("The shard of {} is not part of this cluster.", gone.name()),
                  kPlanAgain);
    } else if (!step.target.includes(standing.target->id) && !standing.done()) {
        list.fail(checks::kPlanFits,
                  fmt::format("{} has become a replica of {}.", step.target.primary.name(),
                              standing.target->name()),
                  kPlanAgain);
    } else if (!standing.strayed.empty()) {
        const Node* owner = list.state.topology->ownerOf(standing.strayed.ranges().front().first);
        const SlotSet there = owner != nullptr ? standing.strayed & owner->slots
                                               : standing.strayed - list.state.topology->covered();
        list.fail(checks::kPlanFits,
                  fmt::format("{} ({}) should be on {} or {}, but {}.", counted(there.size(), "slot"),
                              there.brief(), step.source.primary.name(), step.target.primary.name(),
                              owner != nullptr ? "the owner is now " + owner->name() : "there is no owner"),
                  kPlanAgain);
    }
}

/// Whether a marker is what an interrupted run of this step leaves.
bool leftBy(const MoveStep& step, const Topology& topology, const Node& node, const Marker& marker) {
    const bool migrating = marker.direction == Marker::Direction::Migrating;
    const ShardRef& here = migrating ? step.source : step.target;
    const ShardRef& there = migrating ? step.target : step.source;
    // After a failover a marker still names the old primary, which may be gone or a replica by now.
    const Node* peer = topology.find(marker.peer);
    const bool stale = peer == nullptr || !peer->isPrimary() || peer->failed;
    return step.slots.contains(marker.slot) && here.primaryIn(topology) == &node &&
           (stale || peer == there.primaryIn(topology) || there.includes(marker.peer));
}

void checkOpenSlots(CheckList& list, const std::vector<MoveStep>& steps, const SlotSet& repaired) {
    const Topology& topology = *list.state.topology;
    for (const Node& node : topology.nodes()) {
        SlotSet foreign;
        for (const Marker& marker : node.markers) {
            if (!repaired.contains(marker.slot) && std::ranges::none_of(steps, [&](const MoveStep& step) {
                    return leftBy(step, topology, node, marker);
                })) {
                foreign.add(marker.slot);
            }
        }
        if (!foreign.empty()) {
            list.fail(checks::kNoOtherMove,
                      fmt::format("{} has {} open for another move ({}).", node.name(),
                                  counted(foreign.size(), "slot"), foreign.brief()),
                      "Let that move finish; if it was abandoned, repair the cluster.");
        }
    }
}

void checkRoom(CheckList& list, const Node& target, Figure incoming) {
    list.run(checks::kTargetRoom);
    std::vector<const Node*> members = list.state.topology->replicasOf(target);
    members.insert(members.begin(), &target);
    for (const Node* member : members) {
        const Info* info = list.state.statusOf(member->id).info();
        const Figure room = info != nullptr ? roomOn(*info) : std::nullopt;
        if (!room || incoming == 0) {
            continue;
        }
        if (!incoming) {
            list.fail(checks::kTargetRoom,
                      fmt::format("The size of the slots for {} could not be measured.", target.name()),
                      "Grant +cluster|countkeysinslot, or accept the check if you know that they fit.");
        } else if (*incoming > *room) {
            const std::string reason = fmt::format(
                "{} would hold ≈ {}, over {:.0f}% of its {} of {}.", member->name(),
                formatBytes(*info->limitedMemory() + *incoming), kUsableMemoryShare * 100,
                info->maxMemory() ? "maxmemory" : "machine's memory", formatBytes(memoryLimit(*info)));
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

void checkVersions(CheckList& list, const Node& source, const Node& target) {
    requireReadableKeys(list, target, list.state.statusOf(target.id).info()->version(),
                        list.state.statusOf(source.id).info()->version(), "Upgrade the target first.");
}

void checkReplicaReads(CheckList& list, const Node& source) {
    list.run(checks::kReplicaReads);
    // From version 8, Valkey's replicas know of open slots and redirect.
    if (list.state.statusOf(source.id).info()->version().atLeast(Product::Valkey, 8)) {
        return;
    }
    for (const Node* replica : list.state.topology->replicasOf(source)) {
        if (const auto& rates = list.state.statusOf(replica->id).rates; rates && rates->reads > 0) {
            list.fail(checks::kReplicaReads,
                      fmt::format("Clients read from {} ({}). While a slot is open, it answers them that the "
                                  "keys already moved do not exist.",
                                  replica->name(), formatRate(rates->reads)),
                      "Send reads to the primaries meanwhile, or accept this if a brief miss does no harm.");
        }
    }
}

void checkBigKeys(CheckList& list) {
    constexpr std::size_t mostNamed = 3;
    list.run(checks::kBigKey);
    const auto& sized = list.evidence.bigKeys;
    if (!sized) {
        list.defer(checks::kBigKey,
                   "The keys are sized when the plan is applied, before the first slot opens.");
    } else if (!*sized) {
        list.fail(checks::kBigKey, "The keys could not be sized. " + sized->error().message,
                  "Grant +memory|usage +scan, or accept this if you know that no key is huge.");
    } else {
        for (const BigKey& key : **sized | std::views::take(mostNamed)) {
            if (bigKeyStall(key.bytes) > 1s) {
                list.fail(checks::kBigKey,
                          fmt::format("A key of {} in slot {} could block both nodes for ≈ {}.",
                                      formatBytes(key.bytes), key.slot,
                                      formatDuration(bigKeyStall(key.bytes))),
                          "Shrink or split the key, or leave its slot where it is.");
                list.nameKey(checks::kBigKey, key.name);
            }
        }
    }
}

void checkMethod(CheckList& list, const MoveStanding& standing) {
    const MoveMethod method =
        chooseMethod(list.state, *standing.source, *standing.target, list.evidence, list.options);
    if (list.options.method == ApplyOptions::Method::Atomic && !method.atomic) {
        list.fail(checks::kMethod, method.reason, "Use the classic method.");
    } else {
        const bool onlyOpenSlots = method.atomic && standing.open == standing.remaining;
        list.explain(checks::kMethod,
                     onlyOpenSlots ? "Classic windows, because the slots are open already." : method.reason);
    }
    list.run(checks::kTargetLink);
    if (!classicSlots(standing, method).empty()) {
        checkBigKeys(list);
        checkReplicaReads(list, *standing.source);
    }
}

void checkAtomicJobs(CheckList& list, const std::vector<MoveStep>& steps) {
    for (const NodeStatus& status : list.state.statuses) {
        for (const AtomicJob& job : status.runningJobs) {
            if (std::ranges::none_of(steps, [&](const MoveStep& step) { return belongsTo(job, step); })) {
                list.fail(checks::kNoOtherMove,
                          fmt::format("An atomic migration of {} ({}) is under way.",
                                      counted(job.slots.size(), "slot"), job.slots.brief()),
                          "Wait until it has finished.");
            }
        }
    }
}

} // namespace

void checkMoves(CheckList& list, const Plan& plan) {
    const auto steps = plan.stepsOf<MoveStep>();
    checkAtomicJobs(list, steps);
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
        const bool sourceUp = requireUp(list, *standing.source);
        if (requireUp(list, *standing.target) && sourceUp) {
            checkMethod(list, standing);
            checkVersions(list, *standing.source, *standing.target);
        }
        Figure& total = incoming.try_emplace(standing.target, 0).first->second;
        const Figure bytes = bytesInSlots(list.state, *standing.source, standing.remaining);
        addTo(total, bytes);
    }
    checkOpenSlots(list, steps, slotsToRepair(plan));
    for (const std::string& fault : list.evidence.linkFaults) {
        list.fail(checks::kTargetLink, fault,
                  "The source dials the target's announced address and logs in as this user; make sure that "
                  "it can.");
    }
    for (const auto& [target, bytes] : incoming) {
        checkRoom(list, *target, bytes);
    }
}

} // namespace slotscope
