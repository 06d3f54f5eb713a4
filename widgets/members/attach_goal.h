#pragma once

#include "widgets/guide/goal.h"

namespace slotscope {

class DataTable;
class NodeBoard;

/// Which replica is to follow which shard.
class AttachGoal : public Goal {
public:
    AttachGoal();

    Result<PlanOrder> order(const ClusterState& state) const override;

protected:
    void redraw() override;

private:
    NodeBoard* m_board;
    DataTable* m_nodes;
    DataTable* m_shards;
};

} // namespace slotscope
