// How the scrubber is drawn.

#include "widgets/history/scrubber.h"
#include "widgets/history/time_text.h"
#include "widgets/parts/text.h"

#include <QPainter>

namespace slotscope {

void Scrubber::paintEvent(QPaintEvent*) {
    if (m_reading.overview.spans.empty()) {
        return;
    }
    QPainter painter(this);
    painter.setFont(fontOf(TextStyle::Caption));
    paintGaps(painter);
    paintAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF box = area();
    box.setHeight(box.height() / 2);
    paintLane(painter, m_lanes[0], box, shardColor(1));
    paintLane(painter, m_lanes[1], box.translated(0, box.height()), shardColor(3));
    paintEvents(painter);
    paintPosition(painter);
    painter.setPen(colorOf(m_pointer || marked() ? Token::Text : Token::Muted));
    painter.drawText(QRect(0, height() - 16, width(), 16), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(readout(), Qt::ElideRight, width()));
}

void Scrubber::paintLane(QPainter& painter, const Lane& lane, const QRectF& box, const QColor& color) const {
    constexpr double kTitleHeight = 19;
    double peak = std::nan("");
    for (const Sample& sample : lane.samples) {
        peak = std::fmax(peak, sample.high);
    }
    const auto pointOf = [&](TimePoint time, double value) {
        return QPointF(xOf(time),
                       box.bottom() - (peak > 0 ? value / peak : 0) * (box.height() - kTitleHeight));
    };
    QColor wash = color;
    wash.setAlphaF(0.16F);
    QPolygonF highs;
    QPolygonF lows;
    const auto flush = [&] {
        if (highs.empty()) {
            return;
        }
        std::ranges::reverse(lows);
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash);
        painter.drawPolygon(highs + QList<QPointF>{QPointF(highs.last().x(), box.bottom()),
                                                   QPointF(highs.first().x(), box.bottom())});
        painter.drawPolygon(highs + lows);
        painter.setPen(QPen(color, 0));
        painter.drawPolyline(highs);
        highs.clear();
        lows.clear();
    };
    auto gap = m_unrecorded.begin();
    for (const Sample& sample : lane.samples) {
        for (; gap != m_unrecorded.end() && gap->to <= sample.time; ++gap) {
            flush();
        }
        if (sample.gap()) {
            flush();
        } else {
            highs << pointOf(sample.time, sample.high);
            lows << pointOf(sample.time, sample.low);
        }
    }
    flush();
    painter.fillRect(QRectF(box.left(), std::floor(box.bottom()), box.width(), 1), colorOf(Token::Outline));
    const QString title =
        lane.title + " · peak " + qs(formatIn(lane.unit, std::isnan(peak) ? Figure() : Figure(peak)));
    const QRectF words = painter.boundingRect(box.adjusted(6, 2, 0, 0), Qt::AlignLeft, title);
    painter.fillRect(words.adjusted(-3, 0, 3, 0), colorOf(Token::Surface));
    painter.setPen(colorOf(Token::Muted));
    painter.drawText(words, Qt::AlignLeft | Qt::TextDontClip, title);
}

void Scrubber::paintGaps(QPainter& painter) const {
    for (const TimeRange& gap : m_unrecorded) {
        const QRectF box(xOf(gap.from), area().top(), xOf(gap.to) - xOf(gap.from), area().height());
        painter.fillRect(box, QBrush(colorOf(Token::Outline), Qt::BDiagPattern));
        const QString text = "Not recorded";
        const QRectF upper = box.adjusted(0, 18, 0, -box.height() / 2);
        const QRectF words = painter.boundingRect(upper, Qt::AlignCenter, text).adjusted(-6, -2, 6, 2);
        if (words.width() + 16 < box.width()) {
            painter.fillRect(words, colorOf(Token::Surface));
            painter.setPen(colorOf(Token::Muted));
            painter.drawText(words, Qt::AlignCenter, text);
        }
    }
}

void Scrubber::paintAxis(QPainter& painter) const {
    static constexpr std::array<Duration, 13> kTicks{10s, 30s, 1min, 2min, 5min, 10min, 30min,
                                                     1h,  3h,  6h,   12h,  24h,  48h};
    const auto [from, to] = m_reading.range;
    const Duration least = (to - from) / std::max(1, width() / 80);
    const auto found = std::ranges::lower_bound(kTicks, least);
    const Duration tick = found != kTicks.end() ? *found : std::chrono::ceil<std::chrono::days>(least);
    const Duration offset = localTime(to).offsetFromUtc() * 1s;
    for (TimePoint time((to.time_since_epoch() + offset) / tick * tick - offset); time > from; time -= tick) {
        const double x = std::floor(xOf(time));
        painter.fillRect(QRectF(x, area().top(), 1, area().height() + 3), colorOf(Token::Border));
        if (x > 22 && x < width() - 22) {
            const QDateTime local = localTime(time);
            const bool day = tick >= 24h || local.time() == QTime(0, 0);
            painter.setPen(colorOf(Token::Muted));
            painter.drawText(QRectF(x - 40, area().bottom() + 4, 80, 14), Qt::AlignHCenter,
                             local.toString(day           ? "d MMM"
                                            : tick < 1min ? "HH:mm:ss"
                                                          : "HH:mm"));
        }
    }
}

void Scrubber::paintEvents(QPainter& painter) const {
    painter.setPen(Qt::NoPen);
    for (const Event& event : m_reading.overview.timeline.events()) {
        const double x = xOf(event.time);
        if (event.kind == Event::Kind::Finding) {
            painter.setBrush(colorOf(Token::Warning));
            painter.drawEllipse(QPointF(x, 6), 3, 3);
        } else {
            painter.setBrush(colorOf(eventTone(event.kind)));
            painter.drawPolygon(QPolygonF({{x - 4.5, 2}, {x + 4.5, 2}, {x, 10}}));
        }
    }
}

void Scrubber::paintPosition(QPainter& painter) const {
    const QRectF box = area();
    if (marked()) {
        painter.fillRect(
            QRectF(QPointF(xOf(range().from), box.top()), QPointF(xOf(range().to), box.bottom())),
            colorOf(Token::Accent, 0.16));
    }
    if (m_pointer && !m_dragging) {
        painter.fillRect(QRectF(*m_pointer, box.top(), 1, box.height()), colorOf(Token::Faint));
    }
    if (!moments().empty() && m_position.value_or(m_reading.range.to) >= m_reading.range.from) {
        const double x = std::clamp(m_position ? xOf(*m_position) : box.right(), 1.0, width() - 1.0);
        const QColor ink = colorOf(m_position ? Token::Warning : Token::Good);
        painter.fillRect(QRectF(x - 1, box.top(), 2, box.height()), ink);
        painter.setPen(hasFocus() ? QPen(colorOf(Token::Text), 1.5) : QPen(colorOf(Token::Surface)));
        painter.setBrush(ink);
        painter.drawRoundedRect(QRectF(std::clamp(x - 4, 1.0, width() - 9.0), box.center().y() - 10, 8, 20),
                                4, 4);
    }
}

} // namespace slotscope
