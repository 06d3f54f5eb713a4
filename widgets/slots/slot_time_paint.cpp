// How the slot × time map is drawn.

#include "widgets/charts/chart_data.h"
#include "widgets/parts/text.h"
#include "widgets/slots/slot_time_map.h"

#include <QPainter>

namespace slotscope {

QRgb SlotTimeMap::colorAt(double place) const {
    return m_history.order.change ? changeColor(place) : heatColor(place);
}

void SlotTimeMap::paintEvent(QPaintEvent*) {
    if (!m_seen.state) {
        return;
    }
    QPainter painter(this);
    painter.setFont(fontOf(TextStyle::Caption));
    paintHeat(painter);
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarks(painter);
    paintFooter(painter);
}

void SlotTimeMap::paintHeat(QPainter& painter) const {
    painter.fillRect(area(), QBrush(colorOf(Token::Outline), Qt::BDiagPattern));
    for (const SlotHistory::Strip& strip : m_history.strips) {
        QImage line(1, m_history.order.rows, QImage::Format_ARGB32);
        for (int row = 0; row < line.height(); ++row) {
            const float value = strip.peaks[row].value;
            line.setPixel(0, row, std::isnan(value) ? 0 : colorAt(m_history.place(value)));
        }
        const double left = std::floor(xOf(strip.from));
        const double wide = std::max(1.0, std::floor(xOf(strip.to)) - left);
        painter.drawImage(QRectF(left, area().top(), wide, area().height()), line);
    }
    if (m_history.strips.empty()) {
        const QString text = "No readings in this period";
        const QRectF words = painter.boundingRect(area(), Qt::AlignCenter, text);
        painter.fillRect(words.adjusted(-8, -4, 8, 4), colorOf(Token::Surface));
        painter.setPen(colorOf(Token::Muted));
        painter.drawText(area(), Qt::AlignCenter, text);
    }
}

void SlotTimeMap::paintAxes(QPainter& painter) const {
    const SlotHistory::Order& order = m_history.order;
    double labelled = -100;
    const int step = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::ceil(order.slots.size() * 36 / area().height()))));
    painter.setPen(colorOf(Token::Muted));
    for (Slot slot = order.slots.first; slot <= order.slots.last; slot += step) {
        const double y = bandOf({slot, slot}).top();
        if (y - labelled > 14 && y < area().bottom() - 10) {
            painter.drawText(QRectF(0, y - 1, area().left() - 12, 14), Qt::AlignRight, QString::number(slot));
            labelled = y;
        }
    }
    for (int row = 0; row < order.rows; ++row) {
        const SlotRange slots = m_history.slotsOf(row);
        const Node* owner = m_seen.state->topology->ownerOf(slots.first);
        const Shard* shard = owner != nullptr ? m_seen.state->shardOf(owner->id) : nullptr;
        painter.fillRect(QRectF(area().left() - 7, bandOf(slots).top(), 3, bandOf(slots).height()),
                         shardColor(shard != nullptr ? shard->number : 0));
    }
    const Duration tick = m_wanted.span / 5;
    for (TimePoint time(m_end.time_since_epoch() / tick * tick); time > m_end - m_wanted.span; time -= tick) {
        if (xOf(time) < width() - 18) {
            painter.drawText(QRectF(xOf(time) - 30, area().bottom() + 3, 60, 14), Qt::AlignHCenter,
                             clockText(time).left(5));
        }
    }
}

void SlotTimeMap::paintMarks(QPainter& painter) const {
    const SlotSet shown(m_history.order.slots.first, m_history.order.slots.last);
    for (const Event* event : marks()) {
        const double right = xOf(event->time);
        const double left = std::min(xOf(event->time - event->duration), right - 2);
        const SlotSet slots = event->slots & shown;
        QRegion covered;
        for (const SlotRange& range : slots.ranges()) {
            covered +=
                QRectF(left, bandOf(range).top(), right - left, bandOf(range).height()).toAlignedRect();
        }
        for (const QRect& box : covered) {
            painter.fillRect(box, colorOf(eventTone(event->kind), 0.45));
            painter.fillRect(QRectF(right - 2, box.top(), 2, box.height()), colorOf(eventTone(event->kind)));
        }
        const double top = area().top();
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(eventTone(event->kind)));
        painter.drawPolygon(QPolygonF({{right - 5, top - 7}, {right + 3, top - 7}, {right - 1, top - 1}}));
    }
    if (const SlotSet picked = m_context.selection.slots() & shown; picked.size() == 1) {
        const double y = bandOf(picked.ranges().front()).center().y();
        const double x = area().left();
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(Token::Text));
        painter.drawPolygon(QPolygonF({{x - 10, y - 5}, {x - 10, y + 5}, {x - 1, y}}));
    }
    if (m_pointer) {
        const QColor ink = colorOf(m_history.order.change ? Token::Text : Token::OnAction, 0.7);
        painter.setPen(QPen(ink, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(bandOf(m_history.slotsOf(pointedRow())).adjusted(0, -1, 0, 1));
        painter.drawLine(QLineF(m_pointer->x(), area().top(), m_pointer->x(), area().bottom()));
    } else if (hasFocus()) {
        painter.setPen(colorOf(Token::Accent));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(area());
    }
}

void SlotTimeMap::paintFooter(QPainter& painter) const {
    QRectF room(0, height() - 16, width(), 16);
    const auto write = [&](const QString& text, Token ink, int gap) {
        const QFontMetrics metrics = painter.fontMetrics();
        painter.setPen(colorOf(ink));
        painter.drawText(room, Qt::AlignVCenter,
                         metrics.elidedText(text, Qt::ElideRight, static_cast<int>(room.width())));
        room.setLeft(room.left() + metrics.horizontalAdvance(text) + gap);
    };
    if (m_pointer || m_history.strips.empty()) {
        write(readout(), Token::Text, 0);
        return;
    }
    const bool change = m_history.order.change;
    write(change ? "Falls" : "0", Token::Muted, 6);
    const QRectF bar(room.left(), room.top() + 5, std::clamp(width() / 6, 60, 200), 6);
    QLinearGradient colors(bar.topLeft(), bar.topRight());
    for (int stop = 0; stop <= 40; ++stop) {
        const double value = m_history.top * (change ? stop / 20.0 - 1 : stop / 40.0);
        colors.setColorAt(stop / 40.0, colorAt(m_history.place(value)));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors);
    painter.drawRoundedRect(bar, 3, 3);
    room.setLeft(bar.right() + 6);
    write(qs(m_history.format(m_history.top, m_history.strips.back().basis)), Token::Muted, 14);
    if (const int each = m_history.order.slots.size() / m_history.order.rows; each > 1) {
        write(QString("A line shows the peak of about %1 slots").arg(each), Token::Muted, 0);
    }
}

} // namespace slotscope
