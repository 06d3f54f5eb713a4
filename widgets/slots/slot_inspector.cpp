#include "widgets/slots/slot_inspector.h"

#include "diagnose/topics.h"
#include "widgets/charts/slot_picture.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/exhibit_table.h"

namespace slotscope {

SlotInspector::SlotInspector(ViewContext& context)
    : Card({}), m_context(context),
      m_tabs(new Segmented("Show", {"Heaviest slots", "Hash tags", "Biggest keys", "Slow log"})),
      m_heaviest(new DataTable("heaviest", "Heaviest slots",
                               {{"Slot", 10}, {"Amount", 13, TableColumn::Kind::Number}, {"", 8}})),
      m_contents(new ExhibitTable(context.navigation)) {
    m_contents->leaveOut({"Slot", "Shard", "Node", "Role"});
    body()->addLayout(column({m_tabs, {m_heaviest, 1}, {m_contents, 1}}, 6));
    // A drag or a held arrow key passes over many slots, whose keys nobody wants sized.
    m_settle.setSingleShot(true);
    m_settle.setInterval(250ms);

    connect(&m_settle, &QTimer::timeout, this, [this] {
        if (m_slot && isVisible()) {
            Q_EMIT m_context.measuring.inspectionRequested(*m_slot);
        }
    });
    connect(&context.selection, &Selection::changed, this, &SlotInspector::followSelection);
    connect(m_tabs, &Segmented::chosen, this, [this] {
        m_tabIsOpen = false;
        Q_EMIT tabChosen();
    });
    connect(m_heaviest, &DataTable::picked, this, [this](const QString& key) {
        if (!key.isEmpty()) {
            m_slot = key.toInt();
            m_tabIsOpen = false;
            m_tabs->setCurrent(0);
            m_settle.start();
            Q_EMIT slotPicked(key.toInt());
        }
    });
    followSelection();
}

void SlotInspector::lookInside() {
    m_tabIsOpen = true;
    m_settle.start();
}

void SlotInspector::followSelection() {
    const SlotSet& slots = m_context.selection.slots();
    const auto only = slots.size() == 1 ? std::optional(slots.ranges().front().first) : std::nullopt;
    if (std::exchange(m_slot, only) != only) {
        m_tabIsOpen = m_tabIsOpen || m_tabs->current() == 0;
        m_settle.start();
    }
}

void SlotInspector::setState(const StatePtr& state, const SlotMetric& metric, const QString& measure) {
    if (m_slot && (m_tabIsOpen || m_tabs->current() > 0)) {
        const std::vector<Exhibit> exhibits = slotExhibits(*state, *m_slot);
        if (m_tabIsOpen) {
            const auto filled =
                std::ranges::find_if(exhibits, [](const Exhibit& one) { return !one.rows.empty(); });
            m_tabs->setCurrent(filled == exhibits.end() ? 2
                                                        : static_cast<int>(filled - exhibits.begin()) + 1);
        }
        m_contents->setExhibit(exhibits[m_tabs->current() - 1], *state);
    }
    const bool inside = m_slot && m_tabs->current() > 0;
    setTitle(inside ? QString("Inside slot %1").arg(*m_slot) : "Heaviest slots");
    setSubtitle(inside ? "" : "by " + measure);
    m_tabs->setVisible(m_slot.has_value());
    m_contents->setVisible(inside);
    m_heaviest->setVisible(!inside);
    if (!inside) {
        showHeaviest(*state, metric);
    }
}

void SlotInspector::showHeaviest(const ClusterState& state, const SlotMetric& metric) {
    constexpr int kListed = 25;
    const std::vector<Slot> slots = heaviestSlots(metric, kListed);
    const std::vector<int> shards = shardsBySlot(state);
    std::vector<TableRow> rows;
    rows.reserve(slots.size());
    for (const Slot slot : slots) {
        rows.push_back({QString::number(slot),
                        shards[slot],
                        {{.text = QString::number(slot), .dot = true, .tip = describeSlot(state, slot)},
                         {qs(metric.format(metric.at(slot)))},
                         {.bar = *metric.at(slot) / *metric.at(slots.front())}}});
    }
    m_heaviest->setRows(std::move(rows));
    m_heaviest->setPickedKey(qs(m_context.selection.slots().toString()));
    m_heaviest->setEmptyText(qs(metric.available() ? "Every slot is at zero." : metric.note()));
}

} // namespace slotscope
