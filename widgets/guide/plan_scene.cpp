#include "widgets/guide/plan_scene.h"

#include "plan/plan_members.h"
#include "plan/repair_checks.h"
#include "widgets/charts/slot_map.h"
#include "widgets/guide/shard_diagram.h"
#include "widgets/nodes/node_board.h"

namespace slotscope {

PlanScene::PlanScene() : m_map(new SlotMap), m_diagram(new ShardDiagram), m_board(new NodeBoard) {
    addWidget(m_map);
    addWidget(m_diagram);
    addWidget(m_board);
    // Otherwise the hidden diagram would set the least height of the map.
    setMinimumSize(m_map->minimumSize());
}

void PlanScene::setPlan(const Plan& plan, const Preview& preview) {
    const auto failovers = plan.stepsOf<FailoverStep>();
    m_marked = membersChangedBy(plan);
    m_grouping = m_marked.empty() ? NodeGrouping::ByHost : NodeGrouping::ByShard;
    for (const FailoverStep& step : failovers) {
        m_marked.insert({step.primary.id, step.replica.id});
    }
    if (plan.evacuation) {
        m_marked.insert(plan.evacuation->nodes.begin(), plan.evacuation->nodes.end());
    }
    m_promoted = failovers.size() == 1 && !plan.evacuation ? failovers.front().replica.id : NodeId();
    std::set<int> changed;
    for (const ShardChange& change : preview.shards) {
        if (change.changed) {
            changed.insert(change.shard);
        }
    }
    m_board->setLeadingShards(std::move(changed));
    m_finalShards = shardsBySlot(*preview.after);
    m_touched = preview.moving | slotsToRepair(plan);
    setCurrentIndex(m_marked.empty() || !preview.moving.empty() ? indexOf(m_map)
                    : m_promoted.empty()                        ? indexOf(m_board)
                                                                : indexOf(m_diagram));
}

void PlanScene::setState(const StatePtr& state, const SlotSet& moved) {
    if (currentWidget() == m_diagram) {
        m_diagram->setShard(state, m_promoted);
        return;
    }
    if (currentWidget() == m_board) {
        m_board->setNodes(state, m_grouping, m_marked);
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
