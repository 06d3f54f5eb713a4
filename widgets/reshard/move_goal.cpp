#include "widgets/reshard/move_goal.h"

#include "cluster/figures.h"
#include "plan/move_planner.h"
#include "widgets/charts/slot_card.h"
#include "widgets/parts/data_table.h"
#include "widgets/slots/selection_card.h"

namespace slotscope {

MoveGoal::MoveGoal(Selection& selection)
    : m_selection(selection), m_slots(new SlotCard("Slots", selection, SlotLayer::Owner)),
      m_selected(new SelectionCard("Move these slots", selection)),
      m_targets(new DataTable("targets", "Target shard",
                              {{"Shard", 11},
                               {"Slots", 7, TableColumn::Kind::Number},
                               {"Memory", 10, TableColumn::Kind::Number},
                               {"Throughput", 11, TableColumn::Kind::Number}})) {
    m_slots->addZoomButtons();
    m_targets->allowSorting();
    QWidget* side = boxed(column({m_selected, {new Card("To this shard", {m_targets}), 1}}));
    side->setFixedWidth(420);
    fill(this, row({{m_slots, 1}, side}));

    connect(m_slots, &SlotCard::layerChosen, this, &MoveGoal::invalidate);
    connect(&selection, &Selection::changed, this, &MoveGoal::invalidate);
    connect(&selection, &Selection::changed, this, &Goal::changed);
    connect(m_targets, &DataTable::picked, this, &Goal::changed);
}

Result<Plan> MoveGoal::plan(const ClusterState& state) const {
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
    return planMove(state, m_selection.slots(), state.primaryOf(*target).id);
}

void MoveGoal::redraw() {
    m_slots->setState(observation().state);
    m_selected->setState(state());
    std::vector<TableRow> rows;
    for (const Shard& shard : state().shards) {
        const Figures figures = shardFigures(state(), shard);
        Cell name = Cell::shard(shard.number);
        name.tip = qs("Primary: " + state().primaryOf(shard).name());
        rows.push_back({QString::number(shard.number),
                        shard.number,
                        {name, Cell::number(figures.slots, formatCount),
                         Cell::number(figures.memory, formatBytes), Cell::number(figures.ops, formatRate)}});
    }
    m_targets->setRows(std::move(rows));
}

} // namespace slotscope
