// What the slot × time map holds and what pointing does. slot_time_paint.cpp draws it.

#include "widgets/slots/slot_time_map.h"

#include "diagnose/subjects.h"
#include "widgets/parts/text.h"

#include <QMouseEvent>

namespace slotscope {

SlotTimeMap::SlotTimeMap(ViewContext& context) : m_context(context) {
    setObjectName("slotTime");
    setAccessibleName("Slots over time");
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setMinimumHeight(120);
}

void SlotTimeMap::setData(const Observation& observation, const SlotHistory::Order& order) {
    m_seen = observation;
    m_wanted = order;
    reduce();
}

void SlotTimeMap::reduce() {
    if (!m_seen.state) {
        return;
    }
    // A line of one pixel would be easy to miss.
    constexpr int kRowPixels = 3;
    m_wanted.rows = static_cast<int>(area().height()) / kRowPixels;
    const std::vector<SlotFrame>& frames = m_seen.timeline.slotFrames();
    const TimePoint newest = frames.empty() ? TimePoint() : frames.back().time;
    if (m_wanted != m_reduced || newest != m_reducedUpTo) {
        m_history = SlotHistory::of(m_seen.timeline, m_wanted);
        m_reduced = m_wanted;
        m_reducedUpTo = newest;
    }
    // The wait for the next reading is no gap.
    m_end = m_seen.state->time - newest <= SlotHistory::kLongestStep ? newest : m_seen.state->time;
    update();
}

void SlotTimeMap::resizeEvent(QResizeEvent*) {
    reduce();
}

QRectF SlotTimeMap::area() const {
    return rect().marginsRemoved({48, 7, 0, 38});
}

double SlotTimeMap::xOf(TimePoint time) const {
    const double age = toSeconds(m_end - time) / toSeconds(m_wanted.span);
    return area().right() - area().width() * std::clamp(age, 0.0, 1.0);
}

TimePoint SlotTimeMap::timeAt(double x) const {
    return m_end - fromSeconds(toSeconds(m_wanted.span) * (area().right() - x) / area().width());
}

QRectF SlotTimeMap::bandOf(SlotRange slots) const {
    const double pitch = area().height() / m_history.order.rows;
    const int first = m_history.rowOf(slots.first);
    return {area().left(), area().top() + first * pitch, area().width(),
            (m_history.rowOf(slots.last) - first + 1) * pitch};
}

QPointF SlotTimeMap::pointOf(Slot slot, TimePoint time) const {
    return {xOf(time), bandOf({slot, slot}).center().y()};
}

std::vector<const Event*> SlotTimeMap::marks() const {
    std::vector<const Event*> events;
    for (const Event& event : m_seen.timeline.events()) {
        const bool onSlots = event.kind == Event::Kind::Move || event.kind == Event::Kind::Failover ||
                             event.kind == Event::Kind::Flush;
        if (onSlots && !event.slots.empty() && event.time >= m_end - m_wanted.span) {
            events.push_back(&event);
        }
    }
    return events;
}

const SlotHistory::Strip* SlotTimeMap::pointedStrip() const {
    return m_pointer ? m_history.stripAt(timeAt(m_pointer->x())) : nullptr;
}

int SlotTimeMap::pointedRow() const {
    const double share = (m_pointer.value_or(QPointF()).y() - area().top()) / area().height();
    return std::clamp(static_cast<int>(share * m_history.order.rows), 0, m_history.order.rows - 1);
}

QString SlotTimeMap::readout() const {
    if (!m_pointer || !m_seen.state) {
        return {};
    }
    const SlotHistory::Strip* strip = pointedStrip();
    QStringList parts{clockText(strip != nullptr ? strip->to : timeAt(m_pointer->x()))};
    if (strip == nullptr || std::isnan(strip->peaks[pointedRow()].value)) {
        parts << "no reading";
    } else {
        const auto [value, slot] = strip->peaks[pointedRow()];
        parts << qs(fmt::format("Slot {}, now on {}", slot, ownerName(*m_seen.state, slot)))
              << qs(m_history.format(value, strip->basis));
    }
    for (const Event* event : marks()) {
        if (m_pointer->x() > xOf(event->time - event->duration) - 5 &&
            m_pointer->x() < xOf(event->time) + 5) {
            parts << qs(event->text);
        }
    }
    return parts.join(" · ");
}

void SlotTimeMap::pointAt(std::optional<QPointF> point) {
    m_pointer = point && area().contains(*point) ? point : std::nullopt;
    setAccessibleDescription(readout());
    update();
}

void SlotTimeMap::selectPointed() {
    if (const SlotHistory::Strip* strip = pointedStrip()) {
        const Slot slot = strip->peaks[pointedRow()].slot;
        m_context.selection.setSlots({slot, slot});
    }
}

void SlotTimeMap::mouseMoveEvent(QMouseEvent* event) {
    pointAt(event->position());
}

void SlotTimeMap::mousePressEvent(QMouseEvent* event) {
    pointAt(event->position());
    selectPointed();
}

void SlotTimeMap::keyPressEvent(QKeyEvent* event) {
    const auto along = [&](Qt::Key back, Qt::Key forth) {
        return event->key() == back ? -1.0 : event->key() == forth ? 1.0 : 0.0;
    };
    const double pitch = area().height() / m_history.order.rows;
    const QPointF step(along(Qt::Key_Left, Qt::Key_Right) * area().width() / 60,
                       along(Qt::Key_Up, Qt::Key_Down) * pitch);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space) {
        selectPointed();
    } else if (step.isNull()) {
        QWidget::keyPressEvent(event);
    } else if (!m_pointer) {
        pointAt(area().topRight() + QPointF(-1, pitch / 2));
    } else if (area().contains(*m_pointer + step)) {
        pointAt(*m_pointer + step);
    }
}

} // namespace slotscope
