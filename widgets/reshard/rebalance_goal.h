#pragma once

#include "widgets/guide/goal.h"
#include "widgets/parts/view_context.h"

class QLabel;

namespace slotscope {

class Card;
class DataTable;
class Segmented;
class SlotCard;

/// What to even out, and how uneven it is now.
class RebalanceGoal : public Goal {
public:
    explicit RebalanceGoal(ViewContext& context);

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;

protected:
    void redraw() override;

private:
    SlotCard* m_slots;
    Segmented* m_by;
    QLabel* m_meaning;
    DataTable* m_shares;
    Card* m_sharesCard;
};

} // namespace slotscope
