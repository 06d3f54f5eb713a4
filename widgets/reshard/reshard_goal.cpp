#include "widgets/reshard/reshard_goal.h"

#include "widgets/reshard/drain_goal.h"
#include "widgets/reshard/move_goal.h"
#include "widgets/reshard/rebalance_goal.h"
#include "widgets/reshard/repair_goal.h"

namespace slotscope {

ReshardGoal::ReshardGoal(ViewContext& context) {
    offer("goalMove", "Move slots", "arrow-left-right", new MoveGoal(context));
    offer("goalRebalance", "Rebalance", "bar-chart", new RebalanceGoal(context));
    offer("goalDrain", "Drain a shard", "box-arrow-right", new DrainGoal);
    offer("goalRepair", "Repair", "wrench", new RepairGoal);
}

} // namespace slotscope
