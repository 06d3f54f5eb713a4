#include "widgets/guide/plan_scene.h"

#include "plan/repair_checks.h"
#include "widgets/charts/slot_map.h"
#include "widgets/guide/shard_diagram.h"

namespace slotscope {

PlanScene::PlanScene() : m_map(new SlotMap), m_diagram(new ShardDiagram) {
    addWidget(m_map);
    addWidget(m_diagram);
    // Otherwise the hidden diagram would set the least height of the map.
    setMinimumSize(m_map->minimumSize());
}

void PlanScene::setPlan(const Plan& plan, const Preview& preview) {
    const auto failovers = plan.stepsOf<FailoverStep>();
    m_promoted = failovers.empty() || !preview.moving.empty() ? NodeId() : failovers.front().replica.id;
    m_finalShards = shardsBySlot(*preview.after);
    m_touched = preview.moving | slotsToRepair(plan);
    setCurrentIndex(m_promoted.empty() ? indexOf(m_map) : indexOf(m_diagram));
}

void PlanScene::setState(const StatePtr& state, const SlotSet& moved) {
    if (!m_promoted.empty()) {
        m_diagram->setShard(state, m_promoted);
        return;
    }
    std::vector<int> shards = shardsBySlot(*state);
    for (const Slot slot : moved.list()) {
        shards[slot] = m_finalShards[slot];
    }
    // Over heat, the outline would hide the borders, which are all that a plan changes there.
    m_map->setHighlight(m_layer == SlotLayer::Owner ? m_touched : SlotSet());
    m_map->setState(state, m_layer, std::move(shards));
}

void PlanScene::showForeseen(const StatePtr& after) {
    m_diagram->hideLinks();
    setState(after);
}

} // namespace slotscope
