#pragma once

#include "widgets/guide/goal.h"

#include <QButtonGroup>

class QBoxLayout;
class QStackedWidget;

namespace slotscope {

/// A choice among several goals, above the chosen one.
class GoalChoice : public Goal {
public:
    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;

protected:
    GoalChoice();

    /// The first is chosen to begin with.
    void offer(const QString& name, const QString& text, const QString& icon, Goal* goal);
    void turnTo(int index);
    void redraw() override;

private:
    Goal& chosen() const;

    QButtonGroup m_choices;
    QBoxLayout* m_buttons;
    QStackedWidget* m_goals;
};

} // namespace slotscope
