#include "plan/attention.h"

#include "plan/repair_checks.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

std::string damageOf(const Topology& topology) {
    std::string text;
    if (const SlotSet& open = topology.openSlots(); !open.empty()) {
        text = fmt::format("Left open, with no move under way: {} ({}). ", counted(open.size(), "slot"),
                           open.brief());
    }
    if (const SlotSet ownerless = SlotSet::all() - topology.covered(); !ownerless.empty()) {
        text += fmt::format("No node owns {} ({}).", counted(ownerless.size(), "slot"), ownerless.brief());
    }
    return text;
}

} // namespace

void OwnMoves::begin(const Plan& plan, const ClusterState& state) {
    // Plans in quick succession show as one move.
    m_slots = (state.move ? m_slots : SlotSet()) | plan.slots() | slotsToRepair(plan);
    m_ended.reset();
}

bool OwnMoves::explains(const MoveActivity& move) const {
    // Polls may first see a short move after it has ended.
    constexpr Duration kSeenWithin = 5s;
    return (running() || move.since <= *m_ended + kSeenWithin) &&
           ((move.moved | move.moving) - m_slots).empty();
}

std::vector<Attention> attentionFor(const ClusterState& state, const OwnMoves& own, const Plan* unfinished) {
    if (state.move && !own.explains(*state.move)) {
        return {{Attention::Kind::ForeignMove,
                 fmt::format("Slots are being moved from outside this window: {}.", state.move->progress())}};
    }
    if (own.running()) {
        return {};
    }
    std::vector<Attention> all;
    if (unfinished != nullptr && !isDone(*unfinished, *state.topology)) {
        all.push_back({Attention::Kind::UnfinishedPlan,
                       fmt::format("A plan stopped before its end: {}.", unfinished->title)});
    }
    if (std::string damage = damageOf(*state.topology); !state.move && !damage.empty()) {
        all.push_back({Attention::Kind::BrokenSlots, std::move(damage)});
    }
    return all;
}

} // namespace slotscope
