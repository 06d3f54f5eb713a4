#include "widgets/members/placement_goal.h"

#include "plan/placement_planner.h"
#include "plan/plan_members.h"
#include "widgets/guide/step_list.h"
#include "widgets/nodes/node_board.h"
#include "widgets/parts/card.h"
#include "widgets/theme/icons.h"

namespace slotscope {

PlacementGoal::PlacementGoal() : m_board(new NodeBoard), m_advice(new StatusList) {
    auto* side = new Card("Suggested placement",
                          {paragraph("A shard outlives a host only with a replica on another. A host is an "
                                     "address, unless its nodes are labelled under Hosts.",
                                     TextStyle::Muted),
                           {m_advice, 1}});
    side->setFixedWidth(420);
    fill(this, row({{new Card("Hosts now", {m_board}), 1}, side}));
}

Result<PlanOrder> PlacementGoal::order(const ClusterState& state) const {
    const Plan plan = planPlacement(state);
    if (plan.steps.empty()) {
        return refuse("There is no replica to move.");
    }
    return PlanOrder::ready(plan);
}

bool PlacementGoal::takeUp(const Finding& finding, const ClusterState& /*state*/) {
    return finding.remedy.kind == Remedy::Kind::Placement;
}

void PlacementGoal::redraw() {
    const Plan plan = planPlacement(state());
    m_board->setNodes(observation().state, NodeGrouping::ByHost, membersChangedBy(plan));
    if (m_listed && m_listed->steps == plan.steps && m_listed->notes == plan.notes) {
        return;
    }
    m_listed = plan;
    m_advice->clear();
    for (const std::string& note : plan.notes) {
        m_advice->add(toneIcon(Token::Accent), qs(note));
    }
    listSteps(*m_advice, plan, iconOf("arrow-right-circle-fill", Token::Accent));
}

} // namespace slotscope
