#include "plan/membership_checks.h"

#include "cluster/placement.h"
#include "plan/check_kinds.h"
#include "plan/move_cost.h"
#include "plan/plan_checks.h"
#include "plan/replica_choice.h"

namespace slotscope {
namespace {

/// A member's figures, or those of a node that is about to join.
const Info* infoOf(const CheckList& list, const NodeId& id) {
    const auto newcomer = list.evidence.newcomers.find(id);
    return newcomer != list.evidence.newcomers.end() && newcomer->second ? newcomer->second->info.get()
                                                                         : list.state.statusOf(id).info();
}

void checkVersion(CheckList& list, const NodeRef& node, const NodeRef& source) {
    list.run(checks::kTargetVersion);
    const Info* to = infoOf(list, node.id);
    const Info* from = infoOf(list, source.id);
    if (to != nullptr && from != nullptr) {
        requireReadableKeys(list, node, to->version(), from->version(), "Upgrade it first.");
    }
}

void checkJoin(CheckList& list, const JoinStep& step) {
    const auto examined = list.evidence.newcomers.find(step.node.id);
    if (examined == list.evidence.newcomers.end()) {
        return;
    }
    list.run(checks::kNewNode);
    if (!examined->second) {
        list.fail(checks::kNewNode, examined->second.error().message,
                  "Start it with cluster-enabled yes and this cluster's login, and plan again.");
        return;
    }
    const auto& [node, info, view] = *examined->second;
    // An interrupted join leaves it knowing only members.
    const auto strangers = std::ranges::count_if(view.nodes, [&](const Node& line) {
        return line.id != view.self && !line.handshake && list.state.topology->find(line.id) == nullptr;
    });
    const int slots = view.find(view.self)->slots.size();
    if (strangers > 0 || slots > 0 || info->keys() != 0) {
        list.fail(checks::kNewNode,
                  fmt::format("{} is not empty and alone: it has {} keys and {}, and knows {}.", node.name(),
                              formatCount(info->keys()), counted(slots, "slot"),
                              counted(strangers, "other node")),
                  "Use a fresh node. Joining would merge two clusters, or lose those keys.");
    }
    if (list.evidence.withoutMasterauth.contains(node.id)) {
        list.fail(checks::kNewNode,
                  node.name() +
                      " has no masterauth, unlike the members, so it could never sync as a replica.",
                  "Set its masterauth first.");
    }
    for (const Shard& shard : list.state.shards) {
        checkVersion(list, node, list.state.primaryOf(shard));
    }
}

void checkReplicaLimit(CheckList& list, const NodeRef& node, const NodeRef& primary) {
    list.run(checks::kReplicaRoom);
    const Info* own = infoOf(list, node.id);
    const Info* data = infoOf(list, primary.id);
    if (own != nullptr && data != nullptr && tooSmallToLead(*own, data, data->limitedMemory())) {
        list.fail(checks::kReplicaRoom,
                  fmt::format("{} holds {}, and the maxmemory of {} is {}.", primary.name(),
                              formatBytes(data->limitedMemory()), node.name(), formatBytes(own->maxMemory())),
                  "Raise its maxmemory first.");
    }
}

/// For a replica that is about to drop its copy.
void checkCopiesLeft(CheckList& list, const Plan& plan, const Node& node) {
    const Node* primary = node.isReplica() ? list.state.topology->primaryOf(node) : nullptr;
    if (primary == nullptr || !holdsCopy(list.state, node)) {
        return;
    }
    if (holdsLastCopy(list.state, node)) {
        list.fail(checks::kDataLoss,
                  fmt::format("{} holds the only copy of its shard that answers, as {} is down.", node.name(),
                              primary->name()),
                  "Fail over to it, or bring the primary back, first.");
    }
    const bool replaced = std::ranges::any_of(plan.stepsOf<ReplicateStep>(), [&](const ReplicateStep& step) {
        return step.shard.includes(primary->id);
    });
    const bool others =
        std::ranges::any_of(list.state.topology->replicasOf(*primary), [&](const Node* other) {
            return other != &node && holdsCopy(list.state, *other);
        });
    if (!replaced && !others && !(primary->slots - plan.slots()).empty()) {
        list.warn(checks::kRedundancy, fmt::format("{} will have no replica in sync.", primary->name()));
    }
}

void checkReplicate(CheckList& list, const Plan& plan, const ReplicateStep& step) {
    const Topology& topology = *list.state.topology;
    const Node* node = topology.find(step.node.id);
    const Node* primary = step.shard.primaryIn(topology);
    for (const auto& [known, planned] : {std::pair{node, &step.node}, {primary, &step.shard.primary}}) {
        if (known != nullptr) {
            requireUp(list, *known);
        } else if (!list.evidence.newcomers.contains(planned->id)) {
            list.fail(checks::kPlanFits, planned->name() + " is not part of this cluster.", kPlanAgain);
        }
    }
    if (node != nullptr && !node->slots.empty()) {
        list.fail(checks::kPlanFits, node->name() + " now owns slots.", kPlanAgain);
    }
    const NodeRef& source = primary != nullptr ? primary->ref() : step.shard.primary;
    checkVersion(list, step.node, source);
    checkReplicaLimit(list, step.node, source);
    list.run(checks::kRedundancy);
    if (node != nullptr && primary != nullptr && node->primaryId != primary->id) {
        checkCopiesLeft(list, plan, *node);
        if (separation(list.state, *node, *primary) == 0) {
            list.warn(checks::kRedundancy,
                      fmt::format("{} is on the same host as {}.", node->name(), primary->name()));
        }
    }
}

void checkForget(CheckList& list, const Plan& plan, const ForgetStep& step, const SlotSet& movedEarlier) {
    const Node* node = list.state.topology->find(step.node.id);
    if (node == nullptr) {
        return;
    }
    if (list.state.nodes().size() == 1) {
        list.fail(checks::kPlanFits,
                  node->name() + " knows no other node, so it may have been removed already.",
                  "Give the address of a node that stays.");
    } else if (const SlotSet kept = node->slots - movedEarlier; !kept.empty()) {
        list.fail(checks::kPlanFits,
                  fmt::format("{} now owns {}.", node->name(), counted(kept.size(), "slot")), kPlanAgain);
    }
    list.run(checks::kAllForget);
    for (const Node& other : list.state.nodes()) {
        if (&other != node && other.pollable() && !list.state.statusOf(other.id).up()) {
            const std::string reason =
                fmt::format("{} cannot be told, and could bring {} back.", other.name(), node->name());
            if (other.failed) {
                list.warn(checks::kAllForget, reason, "If it does, remove the node again.");
            } else {
                list.fail(checks::kAllForget, reason,
                          "Wait until it answers, or until the cluster marks it as failed.");
            }
        }
        for (const Marker& marker : other.markers) {
            if ((&other == node || marker.peer == node->id) && !plan.slots().contains(marker.slot)) {
                list.fail(checks::kNoOtherMove,
                          node->name() + " is an end of an open slot, and may hold its keys.",
                          "Finish or repair that move first.");
            }
        }
    }
    list.run(checks::kRedundancy);
    checkCopiesLeft(list, plan, *node);
}

} // namespace

void checkMembership(CheckList& list, const Plan& plan) {
    for (const JoinStep& step : plan.stepsOf<JoinStep>()) {
        checkJoin(list, step);
    }
    for (const ReplicateStep& step : plan.stepsOf<ReplicateStep>()) {
        checkReplicate(list, plan, step);
    }
    SlotSet moved;
    for (const Step& step : plan.steps) {
        if (const auto* move = std::get_if<MoveStep>(&step)) {
            moved |= move->slots;
        } else if (const auto* forget = std::get_if<ForgetStep>(&step)) {
            checkForget(list, plan, *forget, moved);
        }
    }
}

} // namespace slotscope
