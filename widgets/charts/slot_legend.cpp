#include "widgets/charts/slot_legend.h"

#include "widgets/parts/text.h"

#include <QPainter>

namespace slotscope {

SlotLegend::SlotLegend() {
    setAccessibleName("Legend");
    setFixedHeight(16);
}

void SlotLegend::setState(const StatePtr& state, SlotLayer layer, bool hotSlots) {
    m_state = state;
    m_layer = layer;
    m_hotSlots = hotSlots;
    const SlotMetric* metric = metricOf(*state, layer);
    setToolTip(metric != nullptr ? plainTip(qs(metric->note())) : QString());
    update();
}

void SlotLegend::paintEvent(QPaintEvent*) {
    if (!m_state) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(TextStyle::Caption));
    int x = 0;
    const auto write = [&](const QString& text, int gap) {
        painter.setPen(colorOf(Token::Muted));
        painter.drawText(QRect(x, 0, width(), height()), Qt::AlignVCenter, text);
        x += painter.fontMetrics().horizontalAdvance(text) + gap;
    };
    const auto key = [&](const QString& text, const QBrush& brush, const QPen& pen = Qt::NoPen,
                         double radius = 2) {
        if (x + 14 + painter.fontMetrics().horizontalAdvance(text) <= width()) {
            painter.setPen(pen);
            painter.setBrush(brush);
            painter.drawRoundedRect(QRectF(x + 0.5, 3.5, 9, 9), radius, radius);
            x += 14;
            write(text, 12);
        }
    };

    const SlotMetric* metric = metricOf(*m_state, m_layer);
    if (metric != nullptr && metric->available()) {
        const HeatScale scale = HeatScale::of(*metric);
        write("0", 6);
        const QRectF bar(x, 5, std::clamp(width() / 4, 60, 200), 6);
        QLinearGradient colors(bar.topLeft(), bar.topRight());
        for (int stop = 0; stop <= 10; ++stop) {
            colors.setColorAt(stop / 10.0, heatColor(stop / 10.0));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors);
        painter.drawRoundedRect(bar, 3, 3);
        x += static_cast<int>(bar.width()) + 6;
        const QString top = qs(metric->format(scale.top));
        const char* noun = metric->unit() != SlotMetric::Unit::Keys ? "" : top == "1" ? " key" : " keys";
        write((scale.clipped ? "≥ " : "") + top + noun + " a slot", 14);
    }
    if (m_state->topology->covered().size() < kSlotCount) {
        key("No owner", colorOf(Token::Danger));
    }
    if (!m_state->topology->openSlots().empty()) {
        key("Open", colorOf(Token::OnAction), colorOf(Token::Action));
    }
    if (m_hotSlots) {
        key("Outlier", Qt::NoBrush, colorOf(Token::Text), 4.5);
    }
    if (metric == nullptr && m_state->shards.size() > 8) {
        write("A colour a shard; point at a slot for its owner", 0);
    } else if (metric == nullptr) {
        for (const Shard& shard : m_state->shards) {
            key(qs(shard.name()), shardColor(shard.number));
        }
    } else if (!metric->sum(m_state->topology->covered())) {
        key("Unknown", QBrush(colorOf(Token::Faint), Qt::BDiagPattern), colorOf(Token::Faint));
    }
}

} // namespace slotscope
