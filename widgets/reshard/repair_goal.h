#pragma once

#include "widgets/guide/goal.h"

namespace slotscope {

class FactList;
class SlotLegend;
class SlotMap;

/// What an abandoned move has left, as far as the slot map shows it.
class RepairGoal : public Goal {
public:
    RepairGoal();

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;

protected:
    void redraw() override;

private:
    SlotMap* m_map;
    SlotLegend* m_legend;
    FactList* m_facts;
};

} // namespace slotscope
