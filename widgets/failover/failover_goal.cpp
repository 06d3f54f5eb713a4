#include "widgets/failover/failover_goal.h"

#include "plan/failover_planner.h"
#include "widgets/guide/shard_diagram.h"
#include "widgets/nodes/node_rows.h"
#include "widgets/parts/card.h"
#include "widgets/parts/data_table.h"

namespace slotscope {

FailoverGoal::FailoverGoal()
    : m_replicas(new DataTable(
          "replicas", "Replica to promote",
          {{"Shard", 10}, {"Replica", 15}, {"Status", 11}, {"Lag", 13, TableColumn::Kind::Number}})),
      m_diagram(new ShardDiagram) {
    m_replicas->setRowHeight(38);
    m_replicas->setEmptyText("This cluster has no replicas. Add one to a shard before failing it over.");
    const QString how =
        "The primary holds its clients' writes until the replica has caught up, and then the two swap "
        "roles. No acknowledged write is lost.";
    fill(this, row({{new Card("Promote this replica", {m_replicas}), 5},
                    {new Card("Its shard now", {{m_diagram, 1}, paragraph(how, TextStyle::Muted)}), 4}}));
    connect(m_replicas, &DataTable::picked, this, &FailoverGoal::invalidate);
    connect(m_replicas, &DataTable::picked, this, &Goal::changed);
}

Result<PlanOrder> FailoverGoal::order(const ClusterState& state) const {
    if (m_replicas->contents().rowOf(m_replicas->pickedKey()) < 0) {
        return badInput("Pick the replica that is to become its shard's primary.");
    }
    return planFailover(state, m_replicas->pickedKey().toStdString()).map(PlanOrder::ready);
}

void FailoverGoal::redraw() {
    std::vector<TableRow> rows;
    for (const Shard& shard : state().shards) {
        for (const int index : shard.replicas) {
            const Node& replica = state().nodes()[index];
            rows.push_back({qs(replica.id),
                            shard.number,
                            {Cell::shard(shard.number),
                             {qs(replica.name())},
                             reachCell(state(), replica),
                             lagCell(state(), replica)},
                            index != shard.replicas.front()});
        }
    }
    m_replicas->setRows(std::move(rows));
    m_diagram->setShard(observation().state, m_replicas->pickedKey().toStdString());
}

} // namespace slotscope
