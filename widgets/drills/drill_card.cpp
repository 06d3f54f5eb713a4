#include "widgets/drills/drill_card.h"

#include "diagnose/subjects.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"

#include <QGridLayout>

namespace slotscope {
namespace {

using DrillNeeds = DrillType::Needs;

std::vector<TableRow> victimRows(const ClusterState& state, DrillNeeds needs, const std::set<NodeId>& side) {
    std::vector<TableRow> rows;
    const auto add = [&](const Shard& shard, int index) {
        const Node& node = state.nodes()[index];
        const Cell mark = side.contains(node.id)       ? Cell{.text = "Cut off", .ink = Token::Accent}
                          : state.statuses[index].up() ? Cell()
                                                       : Cell{.text = "Down", .ink = Token::Danger};
        rows.push_back({qs(node.id),
                        shard.number,
                        {{.text = qs(node.name()), .dot = true},
                         {.text = qs(placeOf(state, node)), .ink = Token::Muted},
                         mark}});
    };
    for (const Shard& shard : state.shards) {
        if (needs != DrillNeeds::Replica) {
            add(shard, shard.primary);
        }
        for (const int replica : shard.replicas) {
            if (needs != DrillNeeds::Primary) {
                add(shard, replica);
            }
        }
    }
    return rows;
}

} // namespace

DrillCard::DrillCard(Simulation& simulation)
    : Card("Start a drill"), m_effect(paragraph({}, TextStyle::Muted)),
      m_nodes(new DataTable("victims", "Node to strike", {{"Node", 16}, {"Role", 14}, {"", 7}})),
      m_slot(makeField("drillSlot", "Slot to strike", "A slot, from 0 to 16383")),
      m_hint(new Label({}, TextStyle::Caption)), m_keep(makeButton("keepOnSide", {})),
      m_start(makeButton("startDrill", "Start", ButtonKind::Primary, "lightning-charge")) {
    auto* kinds = new QGridLayout;
    kinds->setSpacing(0);
    for (int index = 0; index < std::ssize(kDrillTypes); ++index) {
        const QString title = qs(kDrillTypes.at(index).title);
        QPushButton* button = makeButton(title, title, ButtonKind::Navigation);
        button->setCheckable(true);
        button->setChecked(index == 0);
        m_kinds.addButton(button, index);
        kinds->addWidget(button, index % 5, index / 5);
    }
    m_nodes->setRowHeight(27);
    m_hint->setObjectName("drillHint");
    m_slot->setText("1000");
    QBoxLayout* place = column({{m_nodes, 1}, m_slot});
    place->addStretch(0);
    body()->addLayout(column({kinds, m_effect, {place, 1}, row({{m_hint, 1}, m_keep, m_start}, 8)}, 8), 1);

    connect(&m_kinds, &QButtonGroup::idClicked, this, [this] {
        m_side.clear();
        refresh();
    });
    connect(m_nodes, &DataTable::picked, this, &DrillCard::refresh);
    connect(m_slot, &QLineEdit::textEdited, this, &DrillCard::refresh);
    connect(m_keep, &QPushButton::clicked, this, [this] {
        if (const NodeId picked = m_nodes->pickedKey().toStdString(); m_side.erase(picked) == 0) {
            m_side.insert(picked);
        }
        m_nodes->setPickedKey({});
        refresh();
    });
    connect(m_start, &QPushButton::clicked, this, [this, &simulation] {
        if (const auto chosen = drill()) {
            Q_EMIT simulation.drillRequested(*chosen);
        }
    });
}

void DrillCard::setState(const StatePtr& state) {
    m_state = state;
    refresh();
}

Result<Drill> DrillCard::drill() const {
    Drill chosen{type().kind};
    if (type().needs == DrillNeeds::Slot) {
        const auto slots = SlotSet::parse(m_slot->text().toStdString());
        if (!slots || slots->size() != 1) {
            return badInput("Type one slot, from 0 to 16383.");
        }
        chosen.slot = slots->ranges().front().first;
    } else if (type().needs != DrillNeeds::Nothing) {
        for (const TableRow& line : m_nodes->contents().rows()) {
            if (const NodeId id = line.key.toStdString();
                line.key == m_nodes->pickedKey() || m_side.contains(id)) {
                chosen.nodes.push_back(m_state->topology->find(id)->address);
            }
        }
        if (chosen.nodes.empty()) {
            return badInput("Pick a node.");
        }
    }
    return chosen;
}

void DrillCard::refresh() {
    if (!m_state) {
        return;
    }
    const DrillNeeds needs = type().needs;
    m_effect->setText(qs(type().effect));
    m_slot->setVisible(needs == DrillNeeds::Slot);
    m_nodes->setVisible(needs != DrillNeeds::Slot && needs != DrillNeeds::Nothing);
    m_nodes->setRows(victimRows(*m_state, needs, m_side));
    m_keep->setVisible(needs == DrillNeeds::Nodes);
    m_keep->setEnabled(m_nodes->indexOf(m_nodes->pickedKey()).isValid());
    m_keep->setText(m_side.contains(m_nodes->pickedKey().toStdString()) ? "Leave it out" : "And another");
    const auto chosen = drill();
    m_start->setEnabled(chosen.has_value());
    m_hint->setText(qs(!chosen                      ? chosen.error().message
                       : needs == DrillNeeds::Nodes ? "Cuts off " + counted(std::ssize(chosen->nodes), "node")
                                                    : ""));
}

} // namespace slotscope
