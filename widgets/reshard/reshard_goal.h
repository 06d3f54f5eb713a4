#pragma once

#include "widgets/guide/goal_choice.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

/// The goals that move slots.
class ReshardGoal : public GoalChoice {
    Q_OBJECT
public:
    enum class Kind { Move, Rebalance, Drain, Repair };

    explicit ReshardGoal(ViewContext& context);

    void choose(Kind kind) { turnTo(static_cast<int>(kind)); }
};

} // namespace slotscope
