#pragma once

#include "plan/loss.h"
#include "widgets/guide/goal.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

class DataTable;
class LabelCard;
class NodeBoard;
class Notice;
class Segmented;

/// What losing each place would cost, and which one to evacuate.
class HostsGoal : public Goal {
public:
    explicit HostsGoal(ViewContext& context);

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool claims(const Plan& plan) const override { return plan.evacuation.has_value(); }

protected:
    void redraw() override;

private:
    PlaceLoss::Kind kind() const;
    std::vector<NodeId> pickedNodes() const;

    Segmented* m_kind;
    DataTable* m_places;
    Notice* m_summary;
    NodeBoard* m_board;
    LabelCard* m_labels;
};

} // namespace slotscope
