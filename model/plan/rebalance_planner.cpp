#include "plan/rebalance_planner.h"

#include "plan/balance.h"
#include "plan/move_cost.h"
#include "plan/slot_choice.h"

#include <cmath>
#include <set>

namespace slotscope {
namespace {

struct Posed {
    BalanceProblem problem;
    std::vector<const Node*> primaries; ///< a bin each
    SlotMetric metric;
};

SlotMetric metricFor(const ClusterState& state, BalanceBy by) {
    if (by == BalanceBy::Slots) {
        return {SlotMetric::Basis::Measured, SlotMetric::Unit::Keys, std::vector<double>(kSlotCount, 1)};
    }
    return by == BalanceBy::Keys     ? state.slots.keys
           : by == BalanceBy::Memory ? state.slots.memory
                                     : state.slots.traffic;
}

Result<Posed> pose(const ClusterState& state, BalanceBy by, const Node* drained) {
    Posed posed{.metric = metricFor(state, by)};
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        const Info* info = state.statuses[shard.primary].info();
        if (info == nullptr && !primary.slots.empty()) {
            return refuse("{} owns slots and gives no figures. {}", primary.name(),
                          state.statuses[shard.primary].problem);
        }
        if (info != nullptr && !primary.failed) {
            // A little under the check's limit, since the sizes are estimates and the data grows meanwhile.
            const double room = std::max(0.0, roomOn(*info).value_or(INFINITY)) * 0.95;
            posed.problem.bins.push_back({primary.slots.list(), room, &primary == drained});
            posed.primaries.push_back(&primary);
        }
    }
    if (const SlotSet ownerless = SlotSet::all() - state.topology->covered(); !ownerless.empty()) {
        return refuse("No node owns {}: repair the cluster first.", ownerless.brief());
    }
    const Figure total = posed.metric.sum(SlotSet::all());
    if (!total) {
        return refuse("The {} of every slot must be known first. {}", kBalanceByNames[static_cast<int>(by)],
                      posed.metric.note());
    }
    // A trace of weight makes empty slots travel with their neighbours, and shares an empty cluster out by
    // slots.
    const double trace = by == BalanceBy::Slots ? 0 : std::max(*total, 1.0) * 1e-4 / kSlotCount;
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        posed.problem.weights.push_back(*posed.metric.at(slot) + trace);
        posed.problem.bytes.push_back(
            bytesInSlots(state, *state.topology->ownerOf(slot), {slot, slot}).value_or(0));
    }
    posed.problem.counting = by == BalanceBy::Slots;
    posed.problem.avoided = state.slots.withHugeKeys;
    return posed;
}

std::vector<Step> stepsFor(const Topology& topology, const Posed& posed, const Balance& result) {
    std::map<std::pair<int, const Node*>, SlotSet> moves;
    std::set<const Node*> givers;
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        if (const Node* owner = topology.ownerOf(slot); owner != posed.primaries[result.binOf[slot]]) {
            moves[{result.binOf[slot], owner}].add(slot);
            givers.insert(owner);
        }
    }
    // Grouped by target, as each change of target waits for the cluster. One that also gives does that first.
    std::vector<Step> steps;
    for (const bool alsoGives : {false, true}) {
        for (const auto& [ends, slots] : moves) {
            if (const Node* target = posed.primaries[ends.first]; givers.contains(target) == alsoGives) {
                steps.emplace_back(
                    MoveStep{ShardRef::of(topology, *ends.second), ShardRef::of(topology, *target), slots});
            }
        }
    }
    return steps;
}

std::vector<std::string> shortfalls(const Posed& posed, const Balance& result) {
    constexpr std::size_t mostNotes = 4;
    const double mean =
        sumOf(posed.problem.weights, SlotSet::all().list()) / static_cast<double>(result.loads.size());
    std::vector<std::string> notes;
    for (const Slot slot : posed.metric.heaviest(mostNotes)) {
        if (const double weight = posed.problem.weights[slot]; weight > mean * (1 + kBalanceTolerance)) {
            notes.push_back(fmt::format(
                "Slot {} alone has {}, {:.2f}× a shard's fair share. A slot cannot be split, so no plan can "
                "even this out: its keys need other hash tags.",
                slot, posed.metric.format(posed.metric.at(slot)), weight / mean));
        }
    }
    for (std::size_t bin = 0; bin < result.loads.size() && notes.size() < mostNotes; ++bin) {
        if (result.lacksRoom[bin] && result.loads[bin] < mean * (1 - kBalanceTolerance)) {
            notes.push_back(fmt::format("{} has no memory for its fair share, so the others keep more.",
                                        posed.primaries[bin]->name()));
        }
    }
    if (const double fullest = std::ranges::max(result.loads);
        notes.empty() && fullest > mean * (1 + kBalanceTolerance)) {
        notes.push_back(fmt::format(
            "The heavy slots are too coarse to share out evenly: the fullest shard keeps {:.2f}× the mean.",
            fullest / mean));
    }
    return notes;
}

} // namespace

Result<Plan> planRebalance(const ClusterState& state, BalanceBy by) {
    return pose(state, by, nullptr).map([&](const Posed& posed) {
        const Balance result = balance(posed.problem);
        Plan plan = Plan::make(state, fmt::format("Rebalance by {}", kBalanceByNames[static_cast<int>(by)]),
                               stepsFor(*state.topology, posed, result));
        plan.notes = shortfalls(posed, result);
        if (plan.steps.empty() && plan.notes.empty()) {
            plan.notes.emplace_back("Every shard is within 5% of the mean, or as near as its slots allow, so "
                                    "there is nothing to move.");
        }
        return plan;
    });
}

Result<Plan> planDrain(const ClusterState& state, const NodeId& primaryId) {
    const Node* drained = state.topology->find(primaryId);
    if (drained == nullptr || !drained->isPrimary()) {
        return refuse("{} is not a primary, so it has no slots to drain.",
                      drained != nullptr ? drained->name() : "That node");
    }
    const std::string title = "Drain " + drained->name();
    if (drained->slots.empty()) {
        return Plan::make(state, title, {});
    }
    const auto posed =
        pose(state, state.slots.memory.sum(SlotSet::all()) ? BalanceBy::Memory : BalanceBy::Slots, drained);
    if (!posed) {
        return passOn(posed);
    }
    if (posed->primaries.size() < 2) {
        return refuse("{} is the only primary, so its slots have nowhere to go.", drained->name());
    }
    const Balance result = balance(posed->problem);
    SlotSet stranded;
    for (const Slot slot : drained->slots.list()) {
        if (posed->primaries[result.binOf[slot]] == drained) {
            stranded.add(slot);
        }
    }
    if (!stranded.empty()) {
        return refuse(
            "The other shards have no room for {} of {} (≈ {}): add a shard, or raise their maxmemory.",
            counted(stranded.size(), "slot"), drained->name(),
            formatBytes(bytesInSlots(state, *drained, stranded)));
    }
    return Plan::make(state, title, stepsFor(*state.topology, *posed, result));
}

} // namespace slotscope
