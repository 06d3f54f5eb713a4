#include "widgets/reshard/drain_goal.h"

#include "plan/rebalance_planner.h"
#include "widgets/charts/slot_legend.h"
#include "widgets/charts/slot_map.h"
#include "widgets/parts/card.h"
#include "widgets/reshard/shard_table.h"

namespace slotscope {

DrainGoal::DrainGoal()
    : m_map(new SlotMap), m_legend(new SlotLegend), m_shards(makeShardTable("drained", "Shard to drain")) {
    auto* side = new Card("Drain this shard",
                          {paragraph("All its slots go to the other shards, the emptiest first, so that its "
                                     "nodes can be retired.",
                                     TextStyle::Muted),
                           {m_shards, 1}});
    side->setFixedWidth(420);
    fill(this, row({{new Card("Slots", {{m_map, 1}, m_legend}), 1}, side}));
    connect(m_shards, &DataTable::picked, this, &DrainGoal::invalidate);
    connect(m_shards, &DataTable::picked, this, &Goal::changed);
}

Result<PlanOrder> DrainGoal::order(const ClusterState& state) const {
    const Shard* shard = state.shardNumbered(m_shards->pickedKey().toInt());
    if (shard == nullptr) {
        return badInput("Pick the shard that is to give up its slots.");
    }
    const Node& primary = state.primaryOf(*shard);
    if (primary.slots.empty()) {
        return badInput("{} has no slots: pick another shard.", shard->name());
    }
    return PlanOrder{
        fmt::format("Drain {}. The keys are measured first, which changes nothing.", shard->name()),
        PlanOrder::Needs::Survey,
        [id = primary.id](const ClusterState& surveyed) { return planDrain(surveyed, id); }};
}

void DrainGoal::redraw() {
    m_shards->setRows(shardChoices(state()));
    const Shard* shard = state().shardNumbered(m_shards->pickedKey().toInt());
    m_map->setState(observation().state);
    m_map->setHighlight(shard != nullptr ? state().primaryOf(*shard).slots : SlotSet());
    m_legend->setState(observation().state, SlotLayer::Owner, false);
}

} // namespace slotscope
