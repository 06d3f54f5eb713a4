#include "widgets/charts/chart_overlay.h"

#include "widgets/parts/text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace slotscope {

ChartOverlay::ChartOverlay(QString title, ChartUnit unit, TimeCursor& cursor, QWidget* chart)
    : QWidget(chart), m_title(std::move(title)), m_unit(unit), m_cursor(cursor) {
    setAccessibleName(m_title + " chart");
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    connect(&cursor, &TimeCursor::moved, this, qOverload<>(&QWidget::update));
}

void ChartOverlay::setData(ChartData data, double top, bool zoomed) {
    m_data = std::move(data);
    m_top = top;
    m_zoomed = zoomed;
    setAccessibleDescription(readout());
    update();
}

std::vector<ChartOverlay::Entry> ChartOverlay::entries() const {
    const auto text = [&](const ChartLine& line, double Sample::*part) {
        const Sample* sample = sampleAt(line.samples, m_cursor.time());
        return qs(formatIn(m_unit, sample != nullptr ? Figure(sample->*part) : std::nullopt));
    };
    std::vector<Entry> all;
    all.reserve(m_data.lines.size() + 1);
    for (const ChartLine& line : m_data.lines) {
        all.push_back({line.shard, line.name, text(line, &Sample::high)});
    }
    if (!m_data.band.samples.empty()) {
        all.push_back({0, m_data.band.name, "≤ " + text(m_data.band, &Sample::high)});
    }
    return all;
}

QString ChartOverlay::readout() const {
    QStringList parts;
    for (const Entry& entry : entries()) {
        parts << (entry.name + " " + entry.value).trimmed();
    }
    return parts.join(", ");
}

double ChartOverlay::xOf(TimePoint time) const {
    return area().left() +
           area().width() * toSeconds(time - m_data.from) / toSeconds(m_data.to - m_data.from);
}

TimePoint ChartOverlay::timeAt(double x) const {
    const double share = std::clamp((x - area().left()) / area().width(), 0.0, 1.0);
    return m_data.from + fromSeconds(share * toSeconds(m_data.to - m_data.from));
}

void ChartOverlay::zoomTo(TimePoint middle, Duration length) {
    length = std::max(length, kShortestZoom);
    const TimePoint to =
        std::min<TimePoint>(std::max<TimePoint>(middle - length / 2, m_data.from) + length, m_data.to);
    m_cursor.setZoom(TimeCursor::Zoom{to - length, to});
}

void ChartOverlay::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(TextStyle::Caption));
    paintLegend(painter);
    paintEvents(painter);
    paintDrag(painter);
    const auto hasValues = [](const ChartLine& line) {
        return std::ranges::count_if(line.samples, std::not_fn(&Sample::gap)) > 1;
    };
    if (std::ranges::none_of(m_data.lines, hasValues)) {
        painter.setPen(colorOf(Token::Muted));
        painter.drawText(area(), Qt::AlignCenter, "No readings in this period");
    } else if (const auto time = m_cursor.time(); time && *time >= m_data.from && *time <= m_data.to) {
        paintCursor(painter, *time);
    }
}

void ChartOverlay::paintLegend(QPainter& painter) const {
    const QFontMetrics metrics = painter.fontMetrics();
    QFont heading = painter.font();
    heading.setWeight(QFont::DemiBold);
    // The legend reads the end of a zoom, which must not pass for the present.
    const QString title = m_zoomed ? m_title + " up to " + clockText(m_data.to) + " · Esc" : m_title;
    const int start = QFontMetrics(heading).horizontalAdvance(title) + 8;
    std::vector<Entry> all = entries();
    const auto widthOf = [&](const Entry& entry) {
        // Room for the widest value, so that the legend stands still as the figures change.
        return 27 + metrics.horizontalAdvance(entry.name) +
               std::max(48, metrics.horizontalAdvance(entry.value));
    };
    const auto totalWidth = [&] {
        return std::accumulate(all.begin(), all.end(), 0,
                               [&](int sum, const Entry& e) { return sum + widthOf(e); });
    };
    if (totalWidth() > width() - start) {
        for (Entry& entry : all) {
            entry.name.remove("Shard ");
        }
    }
    int x = std::max(start, width() - totalWidth());
    for (const Entry& entry : all) {
        if (x + widthOf(entry) > width()) {
            break;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(shardColor(entry.shard));
        painter.drawRoundedRect(QRectF(x + 10, 5.5, 7, 7), 2, 2);
        painter.setPen(colorOf(Token::Muted));
        painter.drawText(QRect(x + 22, 0, width(), 18), Qt::AlignVCenter, entry.name);
        painter.setPen(colorOf(Token::Text));
        painter.drawText(QRect(x + 27 + metrics.horizontalAdvance(entry.name), 0, width(), 18),
                         Qt::AlignVCenter, entry.value);
        x += widthOf(entry);
    }
    painter.save();
    painter.setFont(heading);
    painter.setPen(colorOf(hasFocus() || m_zoomed ? Token::Accent : Token::Text));
    painter.drawText(QRect(0, 0, start, 18), Qt::AlignVCenter, title);
    painter.restore();
}

void ChartOverlay::paintEvents(QPainter& painter) const {
    const double top = area().top();
    double labelledUpTo = 0;
    for (const Event& event : m_data.events) {
        const double x = std::floor(xOf(event.time)) + 0.5;
        painter.setPen(QPen(colorOf(eventTone(event.kind), 0.6), 0, Qt::DashLine));
        painter.drawLine(QLineF(x, top, x, area().bottom()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(eventTone(event.kind)));
        painter.drawPolygon(QPolygonF({{x - 4, top - 5}, {x + 4, top - 5}, {x, top + 1}}));
        if (event.kind != Event::Kind::Flush) {
            continue;
        }
        const double start = std::max<double>(area().left(), xOf(event.time - event.duration));
        painter.fillRect(QRectF(start, top, x - start, area().height()), colorOf(Token::Danger, 0.18));
        const QString stall = qs("Flush, " + formatDuration(event.duration));
        const double wide = painter.fontMetrics().horizontalAdvance(stall) + 8;
        const QRectF tag(x + wide < area().right() ? x + 1 : start - wide - 1, top + 2, wide, 15);
        if (tag.left() > labelledUpTo) {
            painter.fillRect(tag, colorOf(Token::Surface, 0.85));
            painter.setPen(colorOf(Token::Danger));
            painter.drawText(tag, Qt::AlignCenter, stall);
            labelledUpTo = tag.right();
        }
    }
}

void ChartOverlay::paintDrag(QPainter& painter) const {
    if (const auto time = m_cursor.time(); time && m_dragStart) {
        const QRectF dragged(QPointF(xOf(*m_dragStart), area().top()), QPointF(xOf(*time), area().bottom()));
        painter.fillRect(dragged.normalized() & area(), colorOf(Token::Accent, 0.18));
    }
}

void ChartOverlay::paintCursor(QPainter& painter, TimePoint time) const {
    const double x = std::floor(xOf(time)) + 0.5;
    painter.setPen(QPen(colorOf(Token::Muted), 0));
    painter.drawLine(QLineF(x, area().top(), x, area().bottom()));
    painter.setPen(colorOf(Token::Surface));
    for (const ChartLine& line : m_data.lines) {
        if (const Sample* sample = sampleAt(line.samples, time);
            sample != nullptr && sample->time <= m_data.to) {
            painter.setBrush(shardColor(line.shard));
            painter.drawEllipse(
                QPointF(xOf(sample->time), area().bottom() - area().height() * sample->high / m_top), 3.5,
                3.5);
        }
    }
    QString text = clockText(time);
    for (const Event& event : m_data.events) {
        text += std::abs(xOf(event.time) - x) < 5 ? " · " + qs(event.text) : "";
    }
    text = painter.fontMetrics().elidedText(text, Qt::ElideRight, width() - 16);
    const double wide = std::min(painter.fontMetrics().horizontalAdvance(text) + 14, width());
    const QRectF chip(std::clamp(x - wide / 2, 0.0, width() - wide), height() - 18, wide, 18);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(Token::Text));
    painter.drawRoundedRect(chip, 5, 5);
    painter.setPen(colorOf(Token::Surface));
    painter.drawText(chip, Qt::AlignCenter, text);
}

void ChartOverlay::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        m_dragStart = timeAt(event->position().x());
    }
}

void ChartOverlay::mouseMoveEvent(QMouseEvent* event) {
    m_cursor.setTime(timeAt(event->position().x()));
}

void ChartOverlay::mouseReleaseEvent(QMouseEvent* event) {
    const auto start = std::exchange(m_dragStart, std::nullopt);
    const TimePoint end = timeAt(event->position().x());
    if (start && std::abs(xOf(end) - xOf(*start)) >= QApplication::startDragDistance()) {
        zoomTo(*start + (end - *start) / 2, std::chrono::abs(end - *start));
        m_cursor.setTime(timeAt(event->position().x()));
    }
    update();
}

void ChartOverlay::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const TimePoint time = m_cursor.time().value_or(m_data.to);
    const Duration shown = m_data.to - m_data.from;
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        m_cursor.setTime(
            std::clamp(time + shown / (key == Qt::Key_Left ? -100 : 100), m_data.from, m_data.to));
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal) {
        zoomTo(time, shown / 2);
    } else if (m_zoomed && key == Qt::Key_Minus) {
        m_cursor.setZoom(TimeCursor::Zoom{m_data.from - shown / 2, m_data.to + shown / 2});
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace slotscope
