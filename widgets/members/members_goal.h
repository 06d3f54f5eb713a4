#pragma once

#include "widgets/guide/goal_choice.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

/// The goals that change who is in the cluster, and in which shard.
class MembersGoal : public GoalChoice {
public:
    explicit MembersGoal(ViewContext& context);

    bool claims(const Plan& plan) const override;
};

} // namespace slotscope
