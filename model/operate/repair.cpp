#include "operate/repair.h"

#include "operate/agreement.h"
#include "operate/key_carrier.h"
#include "operate/set_slots.h"
#include "plan/move_cost.h"

namespace slotscope {
namespace {

Result<> claim(Run& run, const Topology& topology, const Node& owner, const std::vector<Slot>& slots) {
    // Ending an import makes a node raise its epoch and tell everyone, even those who still remember another
    // owner.
    const auto other = std::ranges::find_if(
        topology.nodes(), [&](const Node& node) { return node.isPrimary() && &node != &owner; });
    const auto importing =
        other == topology.nodes().end() ? Replies() : setSlots(run, owner, slots, {"IMPORTING", other->id});
    return importing.and_then([&](const Replies&) {
                        return setSlots(run, owner, slots, {"NODE", owner.id});
                    })
        .map([](const Replies&) {});
}

Result<> gather(Run& run, const ClusterState& state, const Node& holder, const Node& owner,
                const std::vector<Slot>& slots) {
    Route route = Route::between(state, holder, owner);
    route.fromOwner = false;
    const KeySizes unsized;
    KeyCarrier carrier(run, route, unsized);
    // Only as an importer will a node list and give up the keys of a slot that it does not own. No client is
    // sent to it meanwhile, as the owner has no marker. STABLE first, since IMPORTING leaves a migrating
    // marker be.
    return correctOwner(run, state, holder, owner)
        .and_then([&] { return setSlots(run, holder, slots, {"STABLE"}); })
        .and_then([&](const Replies&) {
            return setSlots(run, holder, slots, {"IMPORTING", owner.id}, {kListDatabases});
        })
        .and_then(
            [&](Replies replies) { return carrier.drain(slots, databasesIn(std::move(replies.front()))); })
        .and_then([&] { return setSlots(run, holder, slots, {"STABLE"}); })
        .map([](const Replies&) {});
}

} // namespace

Result<> settleSlots(Run& run, const ClusterState& state, const Node& owner,
                     const std::vector<const Node*>& holders, const std::vector<Slot>& slots) {
    Result<> result = setSlots(run, owner, slots, {"STABLE"}).map([](const Replies&) {});
    for (const Node* holder : holders) {
        result = result.and_then([&] { return gather(run, state, *holder, owner, slots); });
    }
    return result;
}

Result<> applyRepair(Run& run, const RepairStep& step) {
    run.report("Settling slots on " + step.owner.primary.name());
    const auto state = awaitSafeEpochs(run);
    if (!state) {
        return passOn(state);
    }
    const Topology& topology = *state->topology;
    const Node* owner = step.owner.primaryIn(topology);
    if (owner == nullptr || !((step.slots & topology.covered()) - owner->slots).empty()) {
        return refuse("The owner of {} has changed since the plan was checked.", step.slots.brief());
    }
    std::vector<const Node*> holders;
    for (const ShardRef& shard : step.holders) {
        if (const Node* holder = shard.primaryIn(topology); holder != nullptr && holder != owner) {
            holders.push_back(holder);
        }
    }
    const std::vector<Slot> all = step.slots.list();
    for (auto first = all.begin(); first != all.end() && run.mayContinue();) {
        const auto end = first + std::min<std::ptrdiff_t>(kMaxWindowSlots, all.end() - first);
        const std::vector<Slot> slots(std::exchange(first, end), end);
        auto settled = claim(run, topology, *owner, (SlotSet::of(slots) - owner->slots).list()).and_then([&] {
            return settleSlots(run, *state, *owner, holders, slots);
        });
        if (!settled) {
            return settled;
        }
    }
    return {};
}

} // namespace slotscope
