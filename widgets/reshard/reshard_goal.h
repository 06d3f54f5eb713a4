#pragma once

#include "widgets/guide/goal.h"
#include "widgets/parts/view_context.h"

#include <QButtonGroup>

class QStackedWidget;

namespace slotscope {

/// The choice among the goals that move slots, above the chosen one.
class ReshardGoal : public Goal {
    Q_OBJECT
public:
    enum class Kind { Move, Rebalance, Drain, Repair };

    explicit ReshardGoal(ViewContext& context);

    void choose(Kind kind);
    Result<PlanOrder> order(const ClusterState& state) const override;

protected:
    void redraw() override;

private:
    Goal& chosen() const;

    QButtonGroup m_choices;
    QStackedWidget* m_goals;
};

} // namespace slotscope
