#pragma once

#include "monitor/key_walk.h"

namespace slotscope {

/// How hard the key survey works, and what for.
struct SurveyPace {
    /// A node with no more keys than this can have every one sized.
    static constexpr std::int64_t kKeysPerNode = 500'000;

    std::int64_t keyBudget = kKeysPerNode; ///< a node
    double timeShare = 0.25;
    std::size_t keysPerSlice = 4000;
    /// For names and idle times too: it then walks even where memory is known exactly.
    bool diagnostic = false;
    /// In a large cluster even small nodes are only sampled, to bound the work in all.
    bool bounded = false;
    /// Crowded slots are only sampled, unless that leaves memory unexplained.
    bool hurried = false;

    static constexpr SurveyPace background() { return {kKeysPerNode, 0.003, 400, true, true}; }
};

/// Decides which of a primary's keys to size, and in what order.
WalkOrder surveyOrder(const ClusterState& state, const Node& primary, const SlotSet& slots,
                      const SurveyPace& pace);

} // namespace slotscope
