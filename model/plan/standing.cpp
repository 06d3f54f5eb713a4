#include "plan/standing.h"

#include <set>

namespace slotscope {
namespace {

bool finished(const MoveStep& step, const Topology& topology) {
    return standingOf(step, topology).done();
}

bool finished(const FailoverStep& step, const Topology& topology) {
    const Node* replica = topology.find(step.replica.id);
    return replica != nullptr && replica->isPrimary() && !replica->slots.empty();
}

bool finished(const RepairStep& step, const Topology& topology) {
    const Node* owner = step.owner.primaryIn(topology);
    return owner != nullptr && (step.slots - owner->slots).empty() &&
           (step.slots & topology.openSlots()).empty();
}

bool finished(const SlotStatsStep& /*step*/, const Topology& /*topology*/) {
    return true;
}

bool finished(const JoinStep& step, const Topology& topology) {
    return topology.find(step.node.id) != nullptr;
}

bool finished(const ReplicateStep& step, const Topology& topology) {
    const Node* node = topology.find(step.node.id);
    const Node* primary = step.shard.primaryIn(topology);
    return node != nullptr && primary != nullptr && node->primaryId == primary->id;
}

bool finished(const ForgetStep& step, const Topology& topology) {
    return topology.find(step.node.id) == nullptr;
}

std::vector<const Node*> actors(const JoinStep& /*step*/, const Topology& /*topology*/) {
    return {};
}

std::vector<const Node*> actors(const ReplicateStep& step, const Topology& topology) {
    return {topology.find(step.node.id), step.shard.primaryIn(topology)};
}

std::vector<const Node*> actors(const ForgetStep& /*step*/, const Topology& topology) {
    std::vector<const Node*> nodes;
    std::ranges::transform(topology.nodes(), std::back_inserter(nodes),
                           [](const Node& node) { return &node; });
    return nodes;
}

std::vector<const Node*> actors(const RepairStep& step, const Topology& topology) {
    std::vector<const Node*> nodes{step.owner.primaryIn(topology)};
    std::ranges::transform(step.holders, std::back_inserter(nodes),
                           [&](const ShardRef& shard) { return shard.primaryIn(topology); });
    return nodes;
}

std::vector<const Node*> actors(const SlotStatsStep& step, const Topology& topology) {
    std::vector<const Node*> nodes;
    std::ranges::transform(step.nodes, std::back_inserter(nodes),
                           [&](const NodeRef& node) { return topology.find(node.id); });
    return nodes;
}

std::vector<const Node*> actors(const MoveStep& step, const Topology& topology) {
    return {step.source.primaryIn(topology), step.target.primaryIn(topology)};
}

std::vector<const Node*> actors(const FailoverStep& step, const Topology& topology) {
    return {topology.find(step.replica.id), topology.find(step.primary.id)};
}

} // namespace

MoveStanding standingOf(const MoveStep& step, const Topology& topology) {
    MoveStanding standing{step.source.primaryIn(topology), step.target.primaryIn(topology)};
    const SlotSet arrived = standing.target != nullptr ? step.slots & standing.target->slots : SlotSet();
    if (standing.source != nullptr && standing.target != nullptr) {
        standing.remaining = (step.slots & standing.source->slots) - arrived;
        for (const Node* end : {standing.source, standing.target}) {
            for (const Marker& marker : end->markers) {
                // The target migrating a slot onward is someone else's move, not the end of this one.
                const bool onward =
                    end == standing.target && marker.direction == Marker::Direction::Migrating;
                if (arrived.contains(marker.slot) && !onward) {
                    standing.unclosed.add(marker.slot);
                }
            }
        }
    }
    standing.open = standing.remaining & topology.openSlots();
    standing.strayed = step.slots - arrived - standing.remaining;
    return standing;
}

bool mapShowsDone(const Step& step, const Topology& topology) {
    return std::visit([&](const auto& kind) { return finished(kind, topology); }, step);
}

bool isDone(const Step& step, const Topology& topology) {
    // No map shows stray keys, settings or a sync, so these steps always run. They are safe to repeat.
    const auto* repair = std::get_if<RepairStep>(&step);
    const bool unseen = std::holds_alternative<SlotStatsStep>(step) ||
                        std::holds_alternative<ReplicateStep>(step) ||
                        (repair != nullptr && !repair->holders.empty());
    return !unseen && mapShowsDone(step, topology);
}

bool isDone(const Plan& plan, const Topology& topology) {
    return std::ranges::all_of(plan.steps, [&](const Step& step) { return isDone(step, topology); });
}

std::vector<const Node*> nodesInvolved(const Plan& plan, const Topology& topology) {
    std::set<const Node*> nodes;
    for (const Step& step : plan.steps) {
        if (!isDone(step, topology)) {
            const auto own = std::visit([&](const auto& kind) { return actors(kind, topology); }, step);
            nodes.insert(own.begin(), own.end());
        }
    }
    nodes.erase(nullptr);
    return {nodes.begin(), nodes.end()};
}

} // namespace slotscope
