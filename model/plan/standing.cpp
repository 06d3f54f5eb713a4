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
    standing.strayed = step.slots - arrived - standing.remaining;
    return standing;
}

bool isDone(const Step& step, const Topology& topology) {
    return std::visit([&](const auto& kind) { return finished(kind, topology); }, step);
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
