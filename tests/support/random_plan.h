#pragma once

#include "plan/plan.h"

#include <random>

namespace slotscope {

/// Moves between random pairs of primaries, so that nodes are sources and targets in turn.
inline Plan randomPlan(const Topology& topology, std::mt19937& random, unsigned mostSlotsAStep) {
    std::vector<const Node*> primaries;
    for (const Node& node : topology.nodes()) {
        if (node.slots.size() > 1000) {
            primaries.push_back(&node);
        }
    }
    std::vector<Step> steps;
    SlotSet taken;
    while (steps.size() < 5) {
        std::ranges::shuffle(primaries, random);
        const std::vector<Slot> own = (primaries[0]->slots - taken).list();
        const auto first = own.begin() + static_cast<int>(random() % (own.size() - mostSlotsAStep));
        const SlotSet slots = SlotSet::of({first, first + 1 + static_cast<int>(random() % mostSlotsAStep)});
        taken |= slots;
        steps.emplace_back(
            MoveStep{ShardRef::of(topology, *primaries[0]), ShardRef::of(topology, *primaries[1]), slots});
    }
    return Plan::make({}, "Random moves", std::move(steps));
}

} // namespace slotscope
