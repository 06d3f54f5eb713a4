#include "series/slot_frame.h"

#include <algorithm>
#include <cmath>

namespace slotscope {

SlotFrame SlotFrame::of(TimePoint time, const SlotData& data, const SlotFrame* before) {
    SlotFrame frame{time};
    const std::array metrics{&data.keys, &data.memory, &data.traffic};
    for (std::size_t layer = 0; layer < metrics.size(); ++layer) {
        if (!metrics[layer]->available()) {
            continue;
        }
        const std::vector<double> exact = metrics[layer]->values();
        auto values = std::make_shared<const std::vector<float>>(exact.begin(), exact.end());
        const auto former = before != nullptr ? before->layers[layer].slots : nullptr;
        const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
        frame.layers[layer] = {metrics[layer]->basis(), metrics[layer]->unit(),
                               former && std::ranges::equal(*former, *values, same) ? former : values};
    }
    return frame;
}

SlotFrame SlotFrame::absorbing(const SlotFrame& earlier) const {
    SlotFrame merged = *this;
    merged.thinned = true;
    Values& traffic = merged.layers[static_cast<std::size_t>(Layer::Traffic)];
    const Values& former = earlier[Layer::Traffic];
    if (!traffic.slots) {
        traffic = former;
    } else if (former.slots && former.unit == traffic.unit && former.slots != traffic.slots) {
        auto peaks = std::make_shared<std::vector<float>>(kSlotCount);
        std::ranges::transform(*traffic.slots, *former.slots, peaks->begin(),
                               [](float a, float b) { return std::fmax(a, b); });
        traffic.slots = std::move(peaks);
    }
    return merged;
}

} // namespace slotscope
