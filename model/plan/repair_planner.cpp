#include "plan/repair_planner.h"

#include <set>

namespace slotscope {
namespace {

/// The primaries, other than the owner, that have to do with one broken slot.
struct Tangle {
    std::set<const Node*> others;
    std::set<const Node*> withKeys;
    std::set<const Node*> importing;
    bool ownerMigrating = false;
    bool misplacedMarker = false;
};

std::map<Slot, Tangle> findTangles(const Topology& topology, const StrayKeys& strays) {
    std::map<Slot, Tangle> tangles;
    for (const Node& node : topology.nodes()) {
        for (const Marker& marker : node.markers) {
            Tangle& tangle = tangles[marker.slot];
            const bool owns = topology.ownerOf(marker.slot) == &node;
            const bool migrating = marker.direction == Marker::Direction::Migrating;
            tangle.others.insert(&node);
            tangle.ownerMigrating |= owns && migrating;
            tangle.misplacedMarker |= owns != migrating;
            if (!migrating) {
                tangle.importing.insert(&node);
            }
            // Redis 8 counts no keys in a slot that it is not importing, so the named peer may hold some
            // unseen.
            const Node* peer = topology.find(marker.peer);
            if (const Node* primary = peer != nullptr ? topology.primaryOf(*peer) : nullptr;
                migrating && primary != nullptr && !primary->failed) {
                tangle.others.insert(primary);
            }
        }
    }
    for (const auto& [slot, holders] : strays) {
        for (const auto& [id, keys] : holders) {
            tangles[slot].others.insert(topology.find(id));
            tangles[slot].withKeys.insert(topology.find(id));
        }
    }
    for (const Slot slot : (SlotSet::all() - topology.covered()).list()) {
        tangles[slot];
    }
    return tangles;
}

/// Whoever holds most of its keys, or else the owner of the nearest slot.
const Node* adopter(const ClusterState& state, Slot slot, const StrayKeys& strays) {
    const Topology& topology = *state.topology;
    if (const auto held = strays.find(slot); held != strays.end()) {
        return topology.find(std::ranges::max_element(held->second, {}, [](const auto& entry) {
                                 return entry.second;
                             })->first);
    }
    const Node* nearest = nullptr;
    int distance = 2 * kSlotCount;
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        int own = kSlotCount;
        for (const auto [first, last] : primary.slots.ranges()) {
            own = std::min({own, std::abs(slot - first), std::abs(slot - last)});
        }
        if (own < distance && state.statuses[shard.primary].up()) {
            nearest = &primary;
            distance = own;
        }
    }
    return nearest;
}

} // namespace

Result<Plan> planRepair(const ClusterState& state, const StrayKeys& strays) {
    if (state.move) {
        return refuse(
            "A move is still under way ({}), so its open slots are not repaired: wait until it has ended.",
            state.move->progress());
    }
    const Topology& topology = *state.topology;
    std::map<std::pair<const Node*, std::set<const Node*>>, SlotSet> settled;
    std::map<std::pair<const Node*, const Node*>, SlotSet> finished;
    for (auto& [slot, tangle] : findTangles(topology, strays)) {
        const Node* owner =
            topology.ownerOf(slot) != nullptr ? topology.ownerOf(slot) : adopter(state, slot, strays);
        if (owner == nullptr) {
            return refuse("No primary answers that could take slot {}.", slot);
        }
        tangle.others.erase(owner);
        const Node* other = tangle.others.size() == 1 ? *tangle.others.begin() : nullptr;
        const int signs = (tangle.ownerMigrating ? 1 : 0) +
                          static_cast<int>(tangle.importing.count(other) + tangle.withKeys.count(other));
        if (other != nullptr && topology.ownerOf(slot) != nullptr && !tangle.misplacedMarker && signs >= 2) {
            finished[{other, owner}].add(slot);
        } else {
            settled[{owner, tangle.others}].add(slot);
        }
    }
    std::vector<Step> steps;
    for (const auto& [parties, slots] : settled) {
        RepairStep step{slots, ShardRef::of(topology, *parties.first)};
        for (const Node* holder : parties.second) {
            step.holders.push_back(ShardRef::of(topology, *holder));
        }
        steps.emplace_back(std::move(step));
    }
    for (const auto& [ends, slots] : finished) {
        steps.emplace_back(
            MoveStep{ShardRef::of(topology, *ends.second), ShardRef::of(topology, *ends.first), slots});
    }
    Plan plan = Plan::make(state, "Repair the slots", std::move(steps));
    if (plan.steps.empty()) {
        plan.notes.emplace_back("No slot is open or ownerless, and no stray keys were found.");
    }
    return plan;
}

} // namespace slotscope
