#include "series/mean_traffic.h"

#include <cmath>

namespace slotscope {

SlotMetric meanTraffic(const Timeline& timeline, const SlotMetric& current) {
    if (current.unit() != SlotMetric::Unit::BytesPerSecond) {
        return current;
    }
    const std::vector<SlotFrame>& frames = timeline.slotFrames();
    std::vector<double> sums(kSlotCount);
    std::vector<double> seconds(kSlotCount);
    double span = 0;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        const SlotFrame::Values& traffic = frames[index][SlotFrame::Layer::Traffic];
        if (!traffic.slots || traffic.unit != current.unit() ||
            frames[index].time < frames.back().time - Timeline::kFineSpan) {
            continue;
        }
        const double weight = toSeconds(frames[index].time - frames[index - 1].time);
        span += weight;
        for (Slot slot = 0; slot < kSlotCount; ++slot) {
            if (const float value = (*traffic.slots)[slot]; !std::isnan(value)) {
                sums[slot] += value * weight;
                seconds[slot] += weight;
            }
        }
    }
    if (span < 15) {
        return current;
    }
    std::vector<double> means = current.values();
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        means[slot] = seconds[slot] > 0 ? sums[slot] / seconds[slot] : means[slot];
    }
    return {current.basis(), current.unit(), std::move(means),
            "The mean of the last " + formatDuration(fromSeconds(span)) + "."};
}

} // namespace slotscope
