#include "widgets/slots/slots_view.h"

#include "widgets/charts/slot_card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/slots/selection_card.h"
#include "widgets/theme/icons.h"

namespace slotscope {
namespace {

constexpr int kHeaviestListed = 25;

} // namespace

SlotsView::SlotsView(ViewContext& context)
    : m_context(context), m_slots(new SlotCard("16,384 slots", context, SlotLayer::Keys)),
      m_key(makeField("findKey", "Find a key's slot", "Find a key's slot")),
      m_keySlot(new Label({}, TextStyle::Muted)),
      m_selected(new SelectionCard("Selection", context.selection)),
      m_move(makeButton("moveTo", "Move to…", ButtonKind::Primary)),
      m_heaviest(new DataTable("heaviest", "Heaviest slots",
                               {{"Slot", 10}, {"Amount", 13, TableColumn::Kind::Number}, {"", 8}})),
      m_heaviestCard(new Card("Heaviest slots", {m_heaviest})) {
    m_slots->addZoomButtons();
    m_slots->setSubtitle("Drag to select, scroll to zoom");
    m_key->addAction(iconOf("search"), QLineEdit::LeadingPosition);
    m_keySlot->setObjectName("keySlot");
    m_keySlot->hide();
    m_selected->body()->addWidget(m_move);
    QWidget* side = boxed(column({row({{m_key, 1}, m_keySlot}), m_selected, {m_heaviestCard, 1}}));
    side->setFixedWidth(310);
    fill(this, row({{m_slots, 1}, side}), kPageMargin);

    connect(m_key, &QLineEdit::textEdited, this, &SlotsView::findKey);
    connect(m_move, &QPushButton::clicked, this, &SlotsView::moveRequested);
    connect(m_heaviest, &DataTable::picked, this, [this](const QString& key) {
        if (!key.isEmpty()) {
            m_slots->map().goTo(key.toInt());
        }
    });
    connect(m_slots, &SlotCard::layerChosen, this, &SlotsView::invalidate);
    connect(&context.selection, &Selection::changed, this, &SlotsView::invalidate);
}

void SlotsView::redraw() {
    m_slots->setState(observation().state);
    m_selected->setState(state());
    m_move->setEnabled(!m_context.selection.slots().empty());
    showHeaviest();
}

void SlotsView::findKey(const QString& key) {
    m_keySlot->setVisible(!key.isEmpty());
    if (!key.isEmpty()) {
        const Slot slot = keySlot(key.toStdString());
        m_keySlot->setText(QString("Slot %1").arg(slot));
        m_slots->map().goTo(slot);
    }
}

void SlotsView::showHeaviest() {
    const SlotLayer layer = std::max(m_slots->layer(), SlotLayer::Keys);
    const SlotMetric& metric = *metricOf(state(), layer);
    const std::vector<Slot> slots = heaviestSlots(metric, kHeaviestListed);
    std::vector<TableRow> rows;
    for (const Slot slot : slots) {
        const int shard = m_slots->map().picture().shards[slot];
        rows.push_back({QString::number(slot),
                        shard,
                        {{.text = QString::number(slot), .dot = true, .tip = describeSlot(state(), slot)},
                         {qs(metric.format(metric.at(slot)))},
                         {.bar = *metric.at(slot) / *metric.at(slots.front())}}});
    }
    m_heaviest->setRows(std::move(rows));
    m_heaviest->setPickedKey(qs(m_context.selection.slots().toString()));
    m_heaviest->setEmptyText(qs(metric.available() ? "Every slot is at zero." : metric.note()));
    m_heaviestCard->setSubtitle(layer == SlotLayer::Keys     ? "by keys"
                                : layer == SlotLayer::Memory ? "by memory"
                                                             : "by traffic");
}

} // namespace slotscope
