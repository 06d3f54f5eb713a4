#pragma once

#include "widgets/guide/goal_choice.h"

namespace slotscope {

/// The goals that change who is in the cluster, and in which shard.
class MembersGoal : public GoalChoice {
public:
    MembersGoal();

    bool claims(const Plan& plan) const override;
};

} // namespace slotscope
