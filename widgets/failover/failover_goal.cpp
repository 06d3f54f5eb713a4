#include "widgets/failover/failover_goal.h"

#include "cluster/unpolled.h"
#include "plan/failover_planner.h"
#include "plan/replica_choice.h"
#include "widgets/failover/outage_choice.h"
#include "widgets/guide/shard_diagram.h"
#include "widgets/parts/data_table.h"

namespace slotscope {
namespace {

constexpr int kRankColumn = 2;
constexpr int kWhyColumn = 3;

bool primaryIsDown(const ClusterState& state, const Shard* shard) {
    return shard != nullptr && (state.statuses[shard->primary].reach == NodeStatus::Reach::Down ||
                                state.primaryOf(*shard).failed);
}

/// The shards whose primary is down come first, and in each the best replica.
std::vector<TableRow> successorRows(const ClusterState& state) {
    std::vector<Shard> shards = state.shards;
    std::ranges::stable_partition(shards, [&](const Shard& shard) { return primaryIsDown(state, &shard); });
    std::vector<TableRow> rows;
    for (const Shard& shard : shards) {
        bool best = true;
        for (const RankedReplica& replica : rankReplicas(state, state.primaryOf(shard))) {
            Cell name = Cell::shard(shard.number);
            name.ink = primaryIsDown(state, &shard) ? Token::Danger : Token::Text;
            const Cell rank = unpolled(state)   ? Cell{.text = "Unknown", .ink = Token::Muted}
                              : !replica.usable ? Cell{.text = "Not ready", .ink = Token::Warning}
                              : best            ? Cell{.text = "Recommended", .ink = Token::Good}
                                                : Cell{.text = "Ready"};
            rows.push_back({qs(replica.node->id),
                            shard.number,
                            {best ? name : Cell(),
                             {qs(replica.node->name())},
                             rank,
                             {.text = qs(replica.reason), .ink = Token::Muted, .tip = qs(replica.reason)}},
                            !best});
            best = false;
        }
    }
    return rows;
}

} // namespace

FailoverGoal::FailoverGoal()
    : m_replicas(new DataTable("replicas", "Replica to promote",
                               {{"Shard", 16}, {"Replica", 23}, {"Rank", 18}, {"Why", 37}})),
      m_diagram(new ShardDiagram),
      m_how(paragraph("The primary holds its clients' writes until the replica has caught up, and then the "
                      "two swap roles. No acknowledged write is lost.",
                      TextStyle::Muted)),
      m_reason(paragraph()), m_outage(new OutageChoice) {
    m_replicas->setRowHeight(38);
    m_replicas->setEmptyText("This cluster has no replicas. Add one under Members first.");
    m_outage->hide();
    fill(this, column({{row({{new Card("Promote this replica", {{m_replicas, 1}, m_reason}), 2},
                             {new Card("Its shard now", {{m_diagram, 1}, m_how}), 1}}),
                        1},
                       m_outage}));
    connect(m_replicas, &DataTable::picked, m_outage, &OutageChoice::reset);
    connect(m_replicas, &DataTable::picked, this, &FailoverGoal::invalidate);
    connect(m_replicas, &DataTable::picked, this, &Goal::changed);
    connect(m_outage, &OutageChoice::chosen, this, &Goal::changed);
}

Result<PlanOrder> FailoverGoal::order(const ClusterState& state) const {
    if (m_replicas->contents().rowOf(m_replicas->pickedKey()) < 0) {
        return badInput("Pick the replica that is to become its shard's primary.");
    }
    const NodeId replica = m_replicas->pickedKey().toStdString();
    return (primaryIsDown(state, state.shardOf(replica)) ? m_outage->mode() : FailoverStep::Mode::Planned)
        .and_then([&](FailoverStep::Mode mode) { return planFailover(state, replica, mode); })
        .map(PlanOrder::ready);
}

void FailoverGoal::resizeEvent(QResizeEvent*) {
    m_replicas->setColumnShown(kWhyColumn, width() >= 1040);
}

bool FailoverGoal::takeUp(const Finding& finding, const ClusterState& state) {
    if (finding.remedy.kind != Remedy::Kind::Failover) {
        return false;
    }
    const Shard* shard = finding.nodes.empty() ? nullptr : state.shardOf(finding.nodes.front());
    const auto ranked =
        shard != nullptr ? rankReplicas(state, state.primaryOf(*shard)) : std::vector<RankedReplica>();
    m_replicas->setPickedKey(ranked.empty() ? QString() : qs(ranked.front().node->id));
    m_outage->reset();
    return true;
}

void FailoverGoal::redraw() {
    const NodeId replica = m_replicas->pickedKey().toStdString();
    const bool down = primaryIsDown(state(), state().shardOf(replica));
    m_replicas->setRows(successorRows(state()));
    // The table may have no room for all of it.
    const int picked = m_replicas->contents().rowOf(m_replicas->pickedKey());
    m_reason->setVisible(picked >= 0);
    if (picked >= 0) {
        const std::vector<Cell>& cells = m_replicas->contents().rows()[picked].cells;
        m_reason->setText(cells[kRankColumn].text + ": " + cells[kWhyColumn].text + ".");
    }
    m_diagram->setShard(observation().state, replica);
    m_how->setVisible(!down);
    m_outage->setVisible(down);
    if (!down) {
        m_outage->reset();
    }
}

} // namespace slotscope
