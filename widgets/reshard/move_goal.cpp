#include "widgets/reshard/move_goal.h"

#include "plan/move_planner.h"
#include "widgets/charts/slot_card.h"
#include "widgets/reshard/shard_table.h"
#include "widgets/slots/selection_card.h"

namespace slotscope {

MoveGoal::MoveGoal(ViewContext& context)
    : m_selection(context.selection), m_slots(new SlotCard("Slots", context, SlotLayer::Owner)),
      m_selected(new SelectionCard("Move these slots", m_selection)),
      m_targets(makeShardTable("targets", "Target shard")) {
    m_slots->addZoomButtons();
    QWidget* side = boxed(column({m_selected, {new Card("To this shard", {m_targets}), 1}}));
    side->setFixedWidth(420);
    fill(this, row({{m_slots, 1}, side}));

    connect(m_slots, &SlotCard::layerChosen, this, &MoveGoal::invalidate);
    connect(&m_selection, &Selection::changed, this, &MoveGoal::invalidate);
    connect(&m_selection, &Selection::changed, this, &Goal::changed);
    connect(m_targets, &DataTable::picked, this, &Goal::changed);
}

Result<PlanOrder> MoveGoal::order(const ClusterState& state) const {
    if (m_selection.slots().empty()) {
        return badInput("Drag across the map, or type the ranges of the slots to move.");
    }
    const Shard* target = state.shardNumbered(m_targets->pickedKey().toInt());
    if (target == nullptr) {
        return badInput("Pick the shard that is to take these slots.");
    }
    if ((m_selection.slots() - state.primaryOf(*target).slots).empty()) {
        return badInput("{} owns these slots already: pick another shard.", target->name());
    }
    return planMove(state, m_selection.slots(), state.primaryOf(*target).id).map(PlanOrder::ready);
}

void MoveGoal::redraw() {
    m_slots->setState(observation().state);
    m_selected->setState(state());
    m_targets->setRows(shardChoices(state()));
}

} // namespace slotscope
