#include "series/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace slotscope {
namespace {

constexpr float kGap = std::numeric_limits<float>::quiet_NaN();

TimePoint frameTime(const std::shared_ptr<const Frame>& frame) {
    return frame->time;
}

std::shared_ptr<const Frame> extremesOf(std::span<const std::shared_ptr<const Frame>> frames) {
    Frame merged = *frames.back();
    merged.high = merged.low;
    for (const auto& frame : frames) {
        for (const auto& [key, column] : *merged.columns) {
            int source = column;
            if (frame->columns != merged.columns) {
                const auto found = frame->columns->find(key);
                source = found == frame->columns->end() ? -1 : found->second;
            }
            const float value = source < 0 ? kGap : frame->low[source];
            merged.low[column] = std::fmin(merged.low[column], value);
            merged.high[column] = std::fmax(merged.high[column], value);
        }
    }
    return std::make_shared<const Frame>(std::move(merged));
}

} // namespace

bool Sample::gap() const {
    return std::isnan(high);
}

Timeline::Timeline(Frames frames, std::vector<Event> events, std::vector<SlotFrame> slotFrames)
    : m_frames(std::move(frames)),
      m_slotFrames(std::make_shared<std::vector<SlotFrame>>(std::move(slotFrames))),
      m_events(std::make_shared<std::vector<Event>>(std::move(events))) {}

void Timeline::append(Frame frame) {
    m_frames.push_back(std::make_shared<const Frame>(std::move(frame)));
    thin();
}

void Timeline::append(Event event) {
    std::vector<Event> events(m_events->begin() + (m_events->size() < kMaxEvents ? 0 : 1), m_events->end());
    events.push_back(std::move(event));
    m_events = std::make_shared<std::vector<Event>>(std::move(events));
}

void Timeline::append(SlotFrame frame) {
    const auto bucketOf = [](const SlotFrame& of) { return of.time.time_since_epoch() / kSlotBucket; };
    std::vector<SlotFrame> kept;
    for (const SlotFrame& old : *m_slotFrames) {
        if (old.time < frame.time - kFineSpan && !kept.empty() && bucketOf(kept.back()) == bucketOf(old)) {
            kept.back() = old.absorbing(kept.back());
        } else if (old.time >= frame.time - kSpan) {
            kept.push_back(old);
        }
    }
    kept.push_back(std::move(frame));
    m_slotFrames = std::make_shared<std::vector<SlotFrame>>(std::move(kept));
}

void Timeline::thin() {
    const TimePoint now = m_frames.back()->time;
    m_frames.erase(m_frames.begin(), std::ranges::lower_bound(m_frames, now - kSpan, {}, frameTime));
    auto fine = std::ranges::find_if(m_frames, [](const auto& frame) { return frame->high.empty(); });
    while (fine != m_frames.end() && (*fine)->time + kBucket < now - kFineSpan) {
        const auto end =
            std::ranges::lower_bound(fine, m_frames.end(), (*fine)->time + kBucket, {}, frameTime);
        *fine = extremesOf({fine, end});
        fine = m_frames.erase(fine + 1, end);
    }
}

std::vector<Sample> Timeline::series(const SeriesKey& key, TimePoint since) const {
    const std::span frames(std::ranges::lower_bound(m_frames, since, {}, frameTime), m_frames.end());
    std::vector<Sample> samples;
    samples.reserve(frames.size());
    const Columns* columns = nullptr;
    int column = -1;
    for (const auto& frame : frames) {
        if (frame->columns.get() != columns) {
            columns = frame->columns.get();
            const auto found = columns->find(key);
            column = found == columns->end() ? -1 : found->second;
        }
        samples.push_back(column < 0 ? Sample{frame->time, kGap, kGap}
                                     : Sample{frame->time, frame->low[column], frame->highAt(column)});
    }
    return samples;
}

} // namespace slotscope
