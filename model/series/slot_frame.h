#pragma once

#include "cluster/slot_metric.h"

#include <array>

namespace slotscope {

/// Every slot's figures at one time, in half the space of a SlotData.
struct SlotFrame {
    enum class Layer { Keys, Memory, Traffic };

    struct Values {
        SlotMetric::Basis basis = SlotMetric::Basis::Unavailable;
        SlotMetric::Unit unit = SlotMetric::Unit::Keys;
        std::shared_ptr<const std::vector<float>> slots; ///< NaN where unknown; null if unavailable
    };

    TimePoint time;
    std::array<Values, 3> layers;
    bool thinned = false; ///< it stands for the minute before it, and its traffic is that minute's peak

    const Values& operator[](Layer layer) const { return layers.at(static_cast<std::size_t>(layer)); }

    /// Shares with `before`, if there is one, the layers that have not changed.
    static SlotFrame of(TimePoint time, const SlotData& data, const SlotFrame* before = nullptr);
    /// This frame, standing also for an earlier one.
    SlotFrame absorbing(const SlotFrame& earlier) const;
};

} // namespace slotscope
