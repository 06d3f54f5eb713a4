#pragma once

#include "plan/apply_options.h"
#include "plan/plan.h"

namespace slotscope {

struct ShardLoad {
    NodeRef primary;
    int replicas = 0;
    int slots = 0;
    Figure keys;
    Figure memory;  ///< the primary's used memory
    Figure traffic; ///< in the unit of the state's slot traffic
};

struct ShardChange {
    int shard = 0; ///< its number
    ShardLoad before;
    ShardLoad after; ///< where it differs, its memory is an estimate
    bool changed = false;
    bool added = false;   ///< so `before` is blank
    bool removed = false; ///< so `after` is
};

/// What applying the rest of a plan would do.
struct Preview {
    StatePtr after; ///< the same slot data under the new owners and roles
    std::vector<ShardChange> shards;
    SlotSet moving;
    Figure keys;
    Figure bytes;                        ///< an estimate
    std::optional<Duration> duration;    ///< an estimate
    std::optional<Duration> longestOpen; ///< an estimate for any one slot; unset if none opens
    std::vector<std::string> notes;      ///< the plan's own, and side effects
};

Preview previewPlan(const Plan& plan, const ClusterState& state, const ApplyOptions& options = {});

} // namespace slotscope
