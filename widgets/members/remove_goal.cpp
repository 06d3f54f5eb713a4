#include "widgets/members/remove_goal.h"

#include "plan/rebalance_planner.h"
#include "widgets/members/member_table.h"
#include "widgets/nodes/node_board.h"
#include "widgets/parts/card.h"
#include "widgets/parts/controls.h"

namespace slotscope {

RemoveGoal::RemoveGoal()
    : m_board(new NodeBoard), m_nodes(makeMemberTable("leaving", "Node to remove")),
      m_way(new Segmented("What becomes of its slots", {"Drain it first", "Remove its whole shard"})),
      m_meaning(paragraph({}, TextStyle::Muted)) {
    auto* side = new Card("Remove this node", {{m_nodes, 1}, m_way, m_meaning});
    side->setFixedWidth(420);
    fill(this, row({{new Card("Shards now", {m_board}), 1}, side}));
    connect(m_nodes, &DataTable::picked, this, &Goal::changed);
    connect(m_way, &Segmented::chosen, this, &Goal::changed);
    connect(this, &Goal::changed, this, &RemoveGoal::invalidate);
}

Result<PlanOrder> RemoveGoal::order(const ClusterState& state) const {
    const Node* node = state.topology->find(m_nodes->pickedKey().toStdString());
    if (node == nullptr) {
        return badInput("Pick the node that is to leave the cluster.");
    }
    if (node->slots.empty() || !state.statusOf(node->id).up()) {
        return planRemoval(state, node->id).map(PlanOrder::ready);
    }
    return PlanOrder{fmt::format("{} {}. The keys are measured first, which changes nothing.",
                                 wholeShard() ? "Remove the shard of" : "Drain", node->name()),
                     PlanOrder::Needs::Survey,
                     [id = node->id, whole = wholeShard()](const ClusterState& surveyed) {
                         return whole ? planShardRemoval(surveyed, id) : planDrain(surveyed, id);
                     }};
}

bool RemoveGoal::takeUp(const Finding& finding, const ClusterState& /*state*/) {
    if (finding.remedy.kind != Remedy::Kind::RemoveNode) {
        return false;
    }
    m_nodes->setPickedKey(finding.nodes.empty() ? QString() : qs(finding.nodes.front()));
    return true;
}

void RemoveGoal::redraw() {
    m_nodes->setRows(memberChoices(state(), true));
    const Node* node = state().topology->find(m_nodes->pickedKey().toStdString());
    const bool drains = node != nullptr && !node->slots.empty() && state().statusOf(node->id).up();
    m_way->setVisible(drains);
    m_meaning->setText(
        !drains ? "A node without slots is reset, and all the others forget it. It may be dead."
                : qs(fmt::format("It owns {}, which go to the other shards. {}",
                                 counted(node->slots.size(), "slot"),
                                 wholeShard() ? "Its replicas leave before they do, and it leaves last."
                                              : "It stays in the cluster, and can be removed afterwards.")));
    std::set<NodeId> leaving{m_nodes->pickedKey().toStdString()};
    if (drains && wholeShard()) {
        for (const Node* replica : state().topology->replicasOf(*node)) {
            leaving.insert(replica->id);
        }
    }
    m_board->setNodes(observation().state, NodeGrouping::ByShard, std::move(leaving));
}

bool RemoveGoal::wholeShard() const {
    return m_way->current() == 1;
}

} // namespace slotscope
