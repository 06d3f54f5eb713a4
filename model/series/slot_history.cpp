#include "series/slot_history.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace slotscope {
namespace {

template <class ValueOf>
std::vector<SlotHistory::Peak> rowPeaks(const SlotHistory& history, ValueOf valueOf) {
    std::vector<SlotHistory::Peak> peaks;
    peaks.reserve(history.order.rows);
    for (int row = 0; row < history.order.rows; ++row) {
        const SlotRange slots = history.slotsOf(row);
        SlotHistory::Peak peak{std::numeric_limits<float>::quiet_NaN(), slots.first};
        float furthest = -1;
        for (Slot slot = slots.first; slot <= slots.last; ++slot) {
            if (const float value = valueOf(slot); std::abs(value) > furthest) {
                furthest = std::abs(value);
                peak = {value, slot};
            }
        }
        peaks.push_back(peak);
    }
    return peaks;
}

/// The greatest peak, but never so low that the noise of an even spread looks hot.
double scaleTop(const std::vector<SlotHistory::Strip>& strips) {
    std::vector<float> sizes;
    for (const SlotHistory::Strip& strip : strips) {
        for (const SlotHistory::Peak& peak : strip.peaks) {
            if (std::abs(peak.value) > 0) {
                sizes.push_back(std::abs(peak.value));
            }
        }
    }
    if (sizes.empty()) {
        return 1;
    }
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, median);
    return std::max(std::ranges::max(sizes), 9 * *median);
}

/// The first poll of each unbroken stretch of polling.
std::vector<TimePoint> stretchStarts(const Timeline::Frames& frames) {
    std::vector<TimePoint> starts;
    const Frame* before = nullptr;
    for (const auto& frame : frames) {
        if (std::ranges::all_of(frame->low, [](float value) { return std::isnan(value); })) {
            before = nullptr;
            continue;
        }
        if (before == nullptr || frame->time - before->time > SlotHistory::kLongestStep) {
            starts.push_back(frame->time);
        }
        before = frame.get();
    }
    return starts;
}

} // namespace

SlotHistory SlotHistory::of(const Timeline& timeline, Order order) {
    const std::vector<SlotFrame>& frames = timeline.slotFrames();
    const std::vector<TimePoint> starts = stretchStarts(timeline.frames());
    constexpr Duration usualStep = 5s;
    order.rows = std::clamp(order.rows, 1, order.slots.size());
    SlotHistory history{order};
    for (const SlotFrame& frame : frames) {
        history.unit = frame[order.layer].slots ? frame[order.layer].unit : history.unit;
    }
    const SlotFrame* previous = nullptr;
    for (const SlotFrame& frame : frames) {
        const SlotFrame* before = std::exchange(previous, &frame);
        const SlotFrame::Values& now = frame[order.layer];
        if (!now.slots || now.unit != history.unit || frame.time <= frames.back().time - order.span) {
            continue;
        }
        const Duration own = frame.thinned ? Timeline::kSlotBucket : Duration::zero();
        // A reading stands for no time before polling began, though it may be given a moment to show in.
        const auto start = std::ranges::upper_bound(starts, frame.time);
        const TimePoint polledSince =
            start == starts.begin() ? TimePoint() : std::min(*(start - 1), frame.time - 1s);
        const bool follows = before != nullptr && frame.time > before->time && before->time >= polledSince &&
                             frame.time - before->time <= kLongestStep + own;
        Strip strip{follows ? before->time : std::max(polledSince, frame.time - std::max(own, usualStep)),
                    frame.time, now.basis};
        const std::vector<float>& values = *now.slots;
        if (!order.change) {
            strip.peaks = rowPeaks(history, [&](Slot slot) { return values[slot]; });
        } else if (const SlotFrame::Values* then = follows ? &(*before)[order.layer] : nullptr;
                   then != nullptr && then->slots && then->unit == now.unit && then->basis == now.basis) {
            const std::vector<float>& former = *then->slots;
            const auto perMinute = static_cast<float>(60 / toSeconds(strip.to - strip.from));
            strip.peaks =
                rowPeaks(history, [&](Slot slot) { return (values[slot] - former[slot]) * perMinute; });
        } else {
            continue;
        }
        history.strips.push_back(std::move(strip));
    }
    history.top = scaleTop(history.strips);
    return history;
}

SlotRange SlotHistory::slotsOf(int row) const {
    const auto start = [&](int of) { return order.slots.first + of * order.slots.size() / order.rows; };
    return {start(row), start(row + 1) - 1};
}

int SlotHistory::rowOf(Slot slot) const {
    return ((slot - order.slots.first + 1) * order.rows - 1) / order.slots.size();
}

const SlotHistory::Strip* SlotHistory::stripAt(TimePoint time) const {
    const auto found = std::ranges::lower_bound(strips, time, {}, &Strip::to);
    return found != strips.end() && found->from <= time ? &*found : nullptr;
}

double SlotHistory::place(double value) const {
    return std::copysign(std::sqrt(std::min(1.0, std::abs(value) / top)), value);
}

std::string SlotHistory::format(double value, SlotMetric::Basis basis) const {
    const SlotMetric plain(SlotMetric::Basis::Measured, unit, std::vector<double>(kSlotCount));
    const char* sign = value < 0 ? "−" : order.change && value > 0 ? "+" : "";
    return fmt::format("{}{}{}{}{}", basis == SlotMetric::Basis::Estimated ? "≈ " : "", sign,
                       plain.format(std::abs(value)), unit == SlotMetric::Unit::Keys ? " keys" : "",
                       order.change ? " a minute" : "");
}

} // namespace slotscope
