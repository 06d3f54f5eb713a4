#pragma once

#include "widgets/guide/goal.h"

class QLabel;

namespace slotscope {

class DataTable;
class NodeBoard;
class Segmented;

/// Which node is to leave, and what becomes of its slots.
class RemoveGoal : public Goal {
public:
    RemoveGoal();

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;

protected:
    void redraw() override;

private:
    bool wholeShard() const;

    NodeBoard* m_board;
    DataTable* m_nodes;
    Segmented* m_way;
    QLabel* m_meaning;
};

} // namespace slotscope
