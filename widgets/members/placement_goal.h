#pragma once

#include "widgets/guide/goal.h"

namespace slotscope {

class NodeBoard;
class StatusList;

/// The changes that would give every shard a replica on another host.
class PlacementGoal : public Goal {
public:
    PlacementGoal();

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;

protected:
    void redraw() override;

private:
    NodeBoard* m_board;
    StatusList* m_advice;
    std::optional<Plan> m_listed;
};

} // namespace slotscope
