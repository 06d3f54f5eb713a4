#include "series/thinning.h"

#include <cmath>

namespace slotscope {
namespace {

bool inOneBucket(TimePoint a, TimePoint b, Duration bucket) {
    return a.time_since_epoch() / bucket == b.time_since_epoch() / bucket;
}

} // namespace

void absorb(Frame& merged, const Frame& later) {
    merged.time = later.time;
    if (merged.high.empty()) {
        merged.high = merged.low;
    }
    // As fmin and fmax, which the compiler would call for each value.
    std::ranges::transform(merged.low, later.low, merged.low.begin(),
                           [](float a, float b) { return b < a || std::isnan(a) ? b : a; });
    std::ranges::transform(merged.high, later.high.empty() ? later.low : later.high, merged.high.begin(),
                           [](float a, float b) { return b > a || std::isnan(a) ? b : a; });
}

Timeline::Frames thinned(std::span<const std::shared_ptr<const Frame>> frames, Duration bucket) {
    Timeline::Frames kept;
    std::shared_ptr<Frame> merged;
    for (const auto& frame : frames) {
        if (kept.empty() || kept.back()->columns != frame->columns ||
            kept.back()->low.size() != frame->low.size() ||
            !inOneBucket(kept.back()->time, frame->time, bucket)) {
            kept.push_back(frame);
            continue;
        }
        if (kept.back() != merged) {
            merged = std::make_shared<Frame>(*kept.back());
            kept.back() = merged;
        }
        absorb(*merged, *frame);
    }
    return kept;
}

std::vector<SlotFrame> thinned(std::span<const SlotFrame> frames, Duration bucket) {
    std::vector<SlotFrame> kept;
    for (const SlotFrame& frame : frames) {
        if (!kept.empty() && inOneBucket(kept.back().time, frame.time, bucket)) {
            kept.back() = frame.absorbing(kept.back());
        } else {
            kept.push_back(frame);
        }
    }
    return kept;
}

std::shared_ptr<const Frame> gapAfter(const Frame& before) {
    return std::make_shared<const Frame>(
        Frame{before.time + 1ms, before.columns, std::vector<float>(before.low.size(), std::nanf(""))});
}

} // namespace slotscope
