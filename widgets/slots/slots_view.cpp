#include "widgets/slots/slots_view.h"

#include "widgets/charts/slot_card.h"
#include "widgets/charts/time_chart.h"
#include "widgets/parts/controls.h"
#include "widgets/slots/selection_card.h"
#include "widgets/slots/slot_inspector.h"
#include "widgets/slots/slot_time_map.h"
#include "widgets/theme/icons.h"

namespace slotscope {

SlotsView::SlotsView(ViewContext& context)
    : m_context(context), m_slots(new SlotCard("16,384 slots", context, SlotLayer::Keys)),
      m_past(new SlotTimeMap(context)), m_pastCard(new Card("Over time", {m_past})),
      m_heat(new Segmented("Heat by", {"Level", "Change"})),
      m_key(makeField("findKey", "Find a key's slot", "Find a key's slot")),
      m_keySlot(new Label({}, TextStyle::Muted)),
      m_selected(new SelectionCard("Selection", context.selection)),
      m_move(makeButton("moveTo", "Move to…", ButtonKind::Primary)), m_inspector(new SlotInspector(context)) {
    m_slots->addZoomButtons();
    m_slots->setSubtitle("Drag to select, scroll to zoom");
    m_pastCard->addTool(m_heat);
    m_pastCard->addTool(makeSpanChooser(context.cursor));
    m_key->addAction(iconOf("search"), QLineEdit::LeadingPosition);
    m_keySlot->setObjectName("keySlot");
    m_keySlot->hide();
    m_selected->addTool(m_move);
    QWidget* side = boxed(column({row({{m_key, 1}, m_keySlot}), m_selected, {m_inspector, 1}}));
    side->setFixedWidth(390);
    fill(this, row({{column({{m_slots, 4}, {m_pastCard, 3}}), 1}, side}), kPageMargin);

    connect(m_key, &QLineEdit::textEdited, this, &SlotsView::findKey);
    connect(m_move, &QPushButton::clicked, this, &SlotsView::moveRequested);
    connect(m_inspector, &SlotInspector::slotPicked, &m_slots->map(), &SlotPicker::goTo);
    connect(m_inspector, &SlotInspector::tabChosen, this, &SlotsView::invalidate);
    connect(m_slots, &SlotCard::layerChosen, this, &SlotsView::invalidate);
    connect(&m_slots->map(), &SlotMap::sightChanged, this, &SlotsView::showPast);
    connect(m_heat, &Segmented::chosen, this, &SlotsView::showPast);
    connect(&context.cursor, &TimeCursor::spanChanged, this, &SlotsView::invalidate);
    connect(&context.selection, &Selection::changed, this, &SlotsView::invalidate);
}

void SlotsView::lookInto(Slot slot) {
    m_inspector->lookInside();
    m_slots->map().goTo(slot);
    invalidate();
}

void SlotsView::redraw() {
    m_slots->setState(observation().state);
    m_selected->setState(state());
    m_move->setEnabled(!m_context.selection.slots().empty());
    m_inspector->setState(observation().state, *metricOf(state(), layer()), measure());
    showPast();
}

SlotLayer SlotsView::layer() const {
    return std::max(m_slots->layer(), SlotLayer::Keys);
}

QString SlotsView::measure() const {
    return layer() == SlotLayer::Keys ? "keys" : layer() == SlotLayer::Memory ? "memory" : "traffic";
}

void SlotsView::findKey(const QString& key) {
    m_keySlot->setVisible(!key.isEmpty());
    if (!key.isEmpty()) {
        const Slot slot = keySlot(key.toStdString());
        m_keySlot->setText(QString("Slot %1").arg(slot));
        m_slots->map().goTo(slot);
    }
}

void SlotsView::showPast() {
    const SlotSet& picked = m_context.selection.slots();
    const SlotRange slots = picked.size() > 1
                                ? SlotRange{picked.ranges().front().first, picked.ranges().back().last}
                                : m_slots->map().slotsInSight();
    m_pastCard->setSubtitle(measure() + (slots.size() < kSlotCount
                                             ? QString(" of slots %1–%2").arg(slots.first).arg(slots.last)
                                             : " of every slot"));
    m_past->setData(observation(), {.layer = layer() == SlotLayer::Keys     ? SlotFrame::Layer::Keys
                                             : layer() == SlotLayer::Memory ? SlotFrame::Layer::Memory
                                                                            : SlotFrame::Layer::Traffic,
                                    .change = m_heat->current() == 1,
                                    .slots = slots,
                                    .span = m_context.cursor.span()});
}

} // namespace slotscope
