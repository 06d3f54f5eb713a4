#pragma once

#include "series/timeline.h"

#include <span>

namespace slotscope {

/// One frame for each `bucket` of the clock, with the least and the greatest value of each series in it.
/// Frames whose series differ stay apart.
Timeline::Frames thinned(std::span<const std::shared_ptr<const Frame>> frames, Duration bucket);

/// The last frame of each `bucket`, with the peaks of its traffic.
std::vector<SlotFrame> thinned(std::span<const SlotFrame> frames, Duration bucket);

/// Widens `merged` to take in a later frame with the same series.
void absorb(Frame& merged, const Frame& later);

/// A frame like `before`, just after it, in which every series has a gap.
std::shared_ptr<const Frame> gapAfter(const Frame& before);

} // namespace slotscope
