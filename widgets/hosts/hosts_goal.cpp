#include "widgets/hosts/hosts_goal.h"

#include "cluster/placement.h"
#include "plan/failover_planner.h"
#include "widgets/hosts/label_card.h"
#include "widgets/hosts/loss_rows.h"
#include "widgets/nodes/node_board.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"

namespace slotscope {

HostsGoal::HostsGoal(ViewContext& context)
    : m_kind(new Segmented("Kind of place", {"Zone", "Host", "Node"})),
      m_places(new DataTable("places", "What losing each place would cost", lossColumns())),
      m_summary(new Notice("loss")), m_board(new NodeBoard), m_labels(new LabelCard(context.labelling)) {
    m_kind->setCurrent(static_cast<int>(PlaceLoss::Kind::Host));
    m_places->setRowHeight(36);
    auto* costs = new Card("If it stopped now", {{m_places, 1}, m_summary});
    costs->addTool(m_kind);
    costs->setMinimumWidth(540);
    costs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    fill(this, row({{costs, 8}, {column({{new Card("Hosts now", {m_board}), 1}, m_labels}), 7}}));
    const auto offerLabels = [this, &context] { m_labels->setVisible(context.canOperate()); };
    offerLabels();
    connect(&context.rewind, &Rewind::moved, this, offerLabels);
    connect(m_kind, &Segmented::chosen, this, [this] {
        m_places->setPickedKey({});
        Q_EMIT changed();
    });
    connect(m_places, &DataTable::picked, this, &Goal::changed);
    connect(this, &Goal::changed, this, &HostsGoal::invalidate);
}

Result<PlanOrder> HostsGoal::order(const ClusterState& state) const {
    if (kind() == PlaceLoss::Kind::Node || m_places->contents().rowOf(m_places->pickedKey()) < 0) {
        return badInput("Pick a host or a zone to evacuate: its primaries fail over to replicas elsewhere.");
    }
    return planEvacuation(state, m_places->pickedKey().toStdString()).map(PlanOrder::ready);
}

void HostsGoal::redraw() {
    std::vector<TableRow> rows;
    std::optional<Loss> picked;
    const auto losses = lossByPlace(state());
    m_places->setEmptyText(!losses ? qs(losses.error().message)
                                   : "No node has a zone yet. Pick a host or a node, and label it.");
    for (const PlaceLoss& place : losses.value_or(std::vector<PlaceLoss>())) {
        if (place.kind == kind()) {
            rows.push_back(lossRow(place));
            picked = rows.back().key == m_places->pickedKey() ? place.loss : picked;
        }
    }
    m_places->setRows(std::move(rows));
    if (picked) {
        m_summary->say(toneOf(*picked), qs(picked->summary()));
    } else {
        m_summary->clear();
    }
    const std::vector<NodeId> nodes = picked ? pickedNodes() : std::vector<NodeId>();
    m_board->setNodes(observation().state, NodeGrouping::ByHost, {nodes.begin(), nodes.end()});
    // A zone's nodes are on several hosts, which one label would merge.
    m_labels->setNodes(state(), kind() == PlaceLoss::Kind::Zone ? std::vector<NodeId>() : nodes);
}

PlaceLoss::Kind HostsGoal::kind() const {
    return static_cast<PlaceLoss::Kind>(m_kind->current());
}

std::vector<NodeId> HostsGoal::pickedNodes() const {
    const std::string picked = m_places->pickedKey().toStdString();
    std::vector<NodeId> ids;
    for (const Node& node : state().nodes()) {
        if (std::array{zoneOf(state(), node), hostOf(state(), node), node.name()}[m_kind->current()] ==
            picked) {
            ids.push_back(node.id);
        }
    }
    return ids;
}

} // namespace slotscope
