#include "widgets/parts/view_context.h"

#include "series/timeline.h"

#include <algorithm>
#include <utility>

namespace slotscope {

void Selection::setSlots(const SlotSet& slots) {
    if (std::exchange(m_slots, slots) != m_slots) {
        Q_EMIT changed();
    }
}

void Selection::setShard(int number) {
    if (std::exchange(m_shard, number) != number) {
        Q_EMIT changed();
    }
}

Duration TimeCursor::reach(TimePoint now) const {
    return m_zoom ? std::clamp<Duration>(now - m_zoom->from, m_span, Timeline::kSpan) : m_span;
}

void TimeCursor::setTime(std::optional<TimePoint> time) {
    m_time = time;
    Q_EMIT moved();
}

void TimeCursor::setSpan(Duration span) {
    m_span = span;
    setZoom({});
    Q_EMIT spanChanged();
}

void TimeCursor::setZoom(std::optional<Zoom> zoom) {
    if (std::exchange(m_zoom, zoom) != m_zoom) {
        Q_EMIT zoomChanged();
    }
}

OperationLock::OperationLock(const Origin& origin)
    : m_resting(!origin.canOperate() || origin.readOnly ? State::ReadOnly
                : origin.kind == Origin::Kind::Live     ? State::Locked
                                                        : State::Unlocked),
      m_state(m_resting) {}

void OperationLock::toggle() {
    if (state() == State::Locked || state() == State::Unlocked) {
        enter(m_state == State::Locked ? State::Unlocked : State::Locked);
    }
}

void OperationLock::hold(bool held) {
    if (std::exchange(m_held, held) != held) {
        Q_EMIT changed();
    }
}

bool OperationLock::beginPlan() {
    if (state() != State::Unlocked) {
        return false;
    }
    enter(State::Running);
    return true;
}

void OperationLock::enter(State state) {
    m_state = state;
    Q_EMIT changed();
}

void Measuring::setSurveying(bool surveying) {
    m_surveying = surveying;
    Q_EMIT changed();
}

void Measuring::setSampling(bool sampling) {
    m_sampling = sampling;
    Q_EMIT changed();
}

void Measuring::togglePause() {
    m_paused = !m_paused;
    Q_EMIT pauseRequested(m_paused);
    Q_EMIT changed();
}

void Simulation::setReading(Reading reading) {
    m_reading = std::move(reading);
    m_read = true;
    Q_EMIT changed();
}

void Simulation::setRate(double rate) {
    m_rate = rate;
    Q_EMIT rateChanged();
}

} // namespace slotscope
