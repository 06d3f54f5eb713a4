#include "widgets/members/attach_goal.h"

#include "widgets/members/member_table.h"
#include "widgets/nodes/node_board.h"
#include "widgets/parts/card.h"
#include "widgets/reshard/shard_table.h"

namespace slotscope {

AttachGoal::AttachGoal()
    : m_board(new NodeBoard), m_nodes(makeMemberTable("attached", "Node to attach")),
      m_shards(makeShardTable("followed", "Shard to replicate")) {
    m_nodes->setEmptyText("Every node owns slots. Add one first.");
    QWidget* side = boxed(
        column({{new Card("Attach this node", {m_nodes}), 1}, {new Card("To this shard", {m_shards}), 1}}));
    side->setFixedWidth(420);
    fill(this, row({{new Card("Shards now", {m_board}), 1}, side}));
    connect(m_nodes, &DataTable::picked, this, &Goal::changed);
    connect(m_shards, &DataTable::picked, this, &Goal::changed);
    connect(this, &Goal::changed, this, &AttachGoal::invalidate);
}

Result<PlanOrder> AttachGoal::order(const ClusterState& state) const {
    const Node* node = state.topology->find(m_nodes->pickedKey().toStdString());
    const Shard* shard = state.shardNumbered(m_shards->pickedKey().toInt());
    if (node == nullptr || shard == nullptr) {
        return badInput("Pick a node, and the shard that it is to replicate.");
    }
    if (state.shardOf(node->id) == shard) {
        return badInput("{} is in {} already: pick another shard.", node->name(), shard->name());
    }
    return planReplicate(state, node->id, state.primaryOf(*shard).id).map(PlanOrder::ready);
}

void AttachGoal::redraw() {
    m_nodes->setRows(memberChoices(state(), false));
    m_shards->setRows(shardChoices(state()));
    std::set<NodeId> pair{m_nodes->pickedKey().toStdString()};
    if (const Shard* shard = state().shardNumbered(m_shards->pickedKey().toInt())) {
        pair.insert(state().primaryOf(*shard).id);
    }
    m_board->setNodes(observation().state, NodeGrouping::ByShard, std::move(pair));
}

} // namespace slotscope
