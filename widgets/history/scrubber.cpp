#include "widgets/history/scrubber.h"

#include "widgets/history/time_text.h"
#include "widgets/parts/text.h"

#include <QKeyEvent>

namespace slotscope {

Scrubber::Scrubber() {
    setObjectName("scrubber");
    setAccessibleName("Recorded time");
    setAccessibleDescription("Left and Right go from moment to moment, and Page Up and Page Down from event "
                             "to event. With Shift they mark a range. End returns to the present.");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(300, 130);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Scrubber::setReading(Rewind::Reading reading) {
    m_reading = std::move(reading);
    for (Lane& lane : m_lanes) {
        lane.samples = m_reading.overview.timeline.series(SeriesKey::cluster(lane.metric));
    }
    m_unrecorded.clear();
    TimePoint covered = m_reading.range.from;
    for (const TimeRange& span : m_reading.overview.spans) {
        if (span.from > covered) {
            m_unrecorded.push_back({covered, span.from});
        }
        covered = std::max(covered, span.to);
    }
    if (covered < m_reading.range.to) {
        m_unrecorded.push_back({covered, m_reading.range.to});
    }
    setCursor(moments().empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    update();
}

void Scrubber::setPosition(std::optional<TimePoint> time) {
    m_position = time;
    m_anchor.reset();
    update();
}

void Scrubber::goToEvent(TimePoint time) {
    if (!moments().empty()) {
        m_anchor.reset();
        goTo(momentShowing(time));
    }
}

TimeRange Scrubber::range() const {
    if (m_anchor && m_position && marked()) {
        return {std::min(*m_anchor, *m_position), std::max(*m_anchor, *m_position)};
    }
    return m_reading.range;
}

QRectF Scrubber::area() const {
    return rect().adjusted(1, 12, -1, -38);
}

double Scrubber::xOf(TimePoint time) const {
    const auto [from, to] = m_reading.range;
    return area().left() + area().width() * toSeconds(time - from) / std::max(1e-3, toSeconds(to - from));
}

TimePoint Scrubber::timeAt(double x) const {
    const auto [from, to] = m_reading.range;
    return from +
           fromSeconds(toSeconds(to - from) * std::clamp((x - area().left()) / area().width(), 0., 1.));
}

TimePoint Scrubber::nearestMoment(TimePoint time) const {
    return std::ranges::min(moments(), {}, [&](TimePoint moment) { return std::chrono::abs(moment - time); });
}

TimePoint Scrubber::momentShowing(TimePoint event) const {
    // Moments are stored to the millisecond.
    const auto found = std::ranges::upper_bound(moments(), event - 1ms);
    return found == moments().end() ? moments().back() : *found;
}

QString Scrubber::readout() const {
    if (!m_pointer || m_dragging) {
        if (marked()) {
            return "Marked from " + briefMomentText(range().from) + " to " + briefMomentText(range().to);
        }
        return moments().empty() ? ""
                                 : "Click or drag to go back; with Shift, to mark a range. "
                                   "← → step, Page Up and Page Down find events.";
    }
    const TimePoint time = timeAt(*m_pointer);
    QStringList near;
    for (const Event& event : m_reading.overview.timeline.events()) {
        if (std::abs(xOf(event.time) - *m_pointer) <= 4 && near.size() < 3) {
            near << qs(event.text);
        }
    }
    for (const TimeRange& gap : m_unrecorded) {
        if (near.empty() && time > gap.from && time < gap.to) {
            return "Nothing was recorded from " + briefMomentText(gap.from) + " to " +
                   briefMomentText(gap.to);
        }
    }
    QStringList words{briefMomentText(time)};
    for (const Lane& lane : m_lanes) {
        const Sample* sample = sampleAt(lane.samples, time);
        words << (sample == nullptr
                      ? "–"
                      : (sample->low < sample->high ? "up to " : "") + qs(formatIn(lane.unit, sample->high)));
    }
    return (words + near).join("  ·  ");
}

void Scrubber::goTo(TimePoint moment) {
    m_position = moment;
    update();
    Q_EMIT scrubbed(moment);
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || moments().empty()) {
        return;
    }
    const TimePoint moment = nearestMoment(timeAt(event->position().x()));
    m_anchor = event->modifiers().testFlag(Qt::ShiftModifier) ? std::optional(moment) : std::nullopt;
    m_dragging = true;
    goTo(moment);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position().x();
    if (m_dragging && !moments().empty()) {
        if (const TimePoint moment = nearestMoment(timeAt(*m_pointer)); moment != m_position) {
            goTo(moment);
        }
    }
    update();
}

void Scrubber::mouseReleaseEvent(QMouseEvent*) {
    m_dragging = false;
    m_pointer.reset();
    update();
}

void Scrubber::leaveEvent(QEvent*) {
    m_pointer.reset();
    update();
}

std::optional<TimePoint> Scrubber::destinationOf(const QKeyEvent& key) const {
    const TimePoint here = m_position.value_or(TimePoint::max());
    const std::ptrdiff_t stride = key.modifiers().testFlag(Qt::ControlModifier) ? 10 : 1;
    const auto at = [&](std::ptrdiff_t index) {
        return moments()[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(moments()) - 1)];
    };
    std::optional<TimePoint> earlierEvent;
    std::optional<TimePoint> laterEvent;
    for (const Event& event : m_reading.overview.timeline.events()) {
        const TimePoint moment = momentShowing(event.time);
        earlierEvent = moment < here ? moment : earlierEvent;
        laterEvent = moment > here && !laterEvent ? moment : laterEvent;
    }
    switch (key.key()) {
    case Qt::Key_Left:
        return at(std::ranges::lower_bound(moments(), here) - moments().begin() - stride);
    case Qt::Key_Right:
        return m_position ? at(std::ranges::upper_bound(moments(), here) - moments().begin() + stride - 1)
                          : m_position;
    case Qt::Key_Home:
        return moments().front();
    case Qt::Key_PageUp:
        return earlierEvent;
    case Qt::Key_PageDown:
        return laterEvent;
    default:
        return std::nullopt;
    }
}

void Scrubber::keyPressEvent(QKeyEvent* event) {
    const auto destination = moments().empty() ? std::nullopt : destinationOf(*event);
    if (destination) {
        m_anchor = event->modifiers().testFlag(Qt::ShiftModifier)
                       ? std::optional(m_anchor.value_or(m_position.value_or(moments().back())))
                       : std::nullopt;
        m_pointer.reset();
        goTo(*destination);
    } else if (event->key() == Qt::Key_End || event->key() == Qt::Key_Escape) {
        Q_EMIT presentWanted();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace slotscope
