#pragma once

#include "widgets/guide/goal.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

class SelectionCard;
class SlotCard;
class DataTable;

/// Which slots go to which shard.
class MoveGoal : public Goal {
    Q_OBJECT
public:
    explicit MoveGoal(ViewContext& context);

    Result<PlanOrder> order(const ClusterState& state) const override;

protected:
    void redraw() override;

private:
    Selection& m_selection;
    SlotCard* m_slots;
    SelectionCard* m_selected;
    DataTable* m_targets;
};

} // namespace slotscope
