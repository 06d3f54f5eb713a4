#pragma once

#include "widgets/guide/goal.h"

namespace slotscope {

class DataTable;
class SlotLegend;
class SlotMap;

/// Which shard is to give up all its slots.
class DrainGoal : public Goal {
public:
    DrainGoal();

    Result<PlanOrder> order(const ClusterState& state) const override;

protected:
    void redraw() override;

private:
    SlotMap* m_map;
    SlotLegend* m_legend;
    DataTable* m_shards;
};

} // namespace slotscope
