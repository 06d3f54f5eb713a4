#include "widgets/charts/slot_card.h"

#include "widgets/charts/metric_bar.h"
#include "widgets/charts/slot_legend.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"

namespace slotscope {

SlotCard::SlotCard(const QString& title, ViewContext& context, SlotLayer layer)
    : Card(title), m_selection(context.selection),
      m_layers(new Segmented("Colour slots by", {"Owner", "Keys", "Memory", "Traffic"})),
      m_map(new SlotPicker(context.selection)), m_legend(new SlotLegend), m_note(new Notice("metricNote")),
      m_basis(new MetricBar(context)) {
    m_layers->setCurrent(
        static_cast<int>(context.origin.kind == Origin::Kind::NodeList ? SlotLayer::Owner : layer));
    addTool(m_layers);
    body()->addWidget(m_note);
    body()->addWidget(m_map, 1);
    body()->addWidget(m_legend);
    body()->addWidget(m_basis);
    connect(m_layers, &Segmented::chosen, this, &SlotCard::layerChosen);
}

void SlotCard::setState(const StatePtr& state) {
    const SlotMetric* metric = metricOf(*state, layer());
    m_note->say(Token::Accent, metric != nullptr && !metric->available() ? qs(metric->note()) : QString());
    m_basis->setState(state, layer());
    m_map->setState(state, layer());
    m_map->setHighlight(m_selection.slots());
    m_legend->setState(state, layer(), !m_map->picture().hot.empty());
}

void SlotCard::addZoomButtons() {
    QPushButton* out = makeIconButton("zoomOut", "zoom-out", "Zoom out (−)");
    QPushButton* in = makeIconButton("zoomIn", "zoom-in", "Zoom in (+)");
    QPushButton* fit = makeIconButton("zoomToFit", "fullscreen", "Show all slots (0)");
    connect(out, &QPushButton::clicked, this, [this] { m_map->zoomBy(0.5); });
    connect(in, &QPushButton::clicked, this, [this] { m_map->zoomBy(2); });
    connect(fit, &QPushButton::clicked, m_map, &SlotPicker::zoomToFit);
    addTool(boxed(row({out, in, fit}, 0)));
}

void SlotCard::fixLayer(SlotLayer layer) {
    m_layers->setCurrent(static_cast<int>(layer));
    m_layers->hide();
}

SlotLayer SlotCard::layer() const {
    return static_cast<SlotLayer>(m_layers->current());
}

} // namespace slotscope
