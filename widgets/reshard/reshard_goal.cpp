#include "widgets/reshard/reshard_goal.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/layout.h"
#include "widgets/reshard/drain_goal.h"
#include "widgets/reshard/move_goal.h"
#include "widgets/reshard/rebalance_goal.h"
#include "widgets/reshard/repair_goal.h"

#include <QStackedWidget>

namespace slotscope {

ReshardGoal::ReshardGoal(ViewContext& context) : m_goals(new QStackedWidget) {
    QBoxLayout* choices = row({});
    const auto offer = [&](const QString& name, const QString& text, const QString& icon, Goal* goal) {
        QPushButton* button = makeButton(name, text, ButtonKind::Choice, icon);
        button->setCheckable(true);
        m_choices.addButton(button, m_goals->addWidget(goal));
        choices->addWidget(button, 1);
        connect(goal, &Goal::changed, this, &Goal::changed);
    };
    offer("goalMove", "Move slots", "arrow-left-right", new MoveGoal(context));
    offer("goalRebalance", "Rebalance", "bar-chart", new RebalanceGoal(context));
    offer("goalDrain", "Drain a shard", "box-arrow-right", new DrainGoal);
    offer("goalRepair", "Repair", "wrench", new RepairGoal);
    fill(this, column({choices, {m_goals, 1}}));
    choose(Kind::Move);
    connect(&m_choices, &QButtonGroup::idClicked, this, [this](int id) { choose(static_cast<Kind>(id)); });
}

void ReshardGoal::choose(Kind kind) {
    m_choices.button(static_cast<int>(kind))->setChecked(true);
    m_goals->setCurrentIndex(static_cast<int>(kind));
    invalidate();
    Q_EMIT changed();
}

Result<PlanOrder> ReshardGoal::order(const ClusterState& state) const {
    return chosen().order(state);
}

void ReshardGoal::redraw() {
    chosen().present(observation());
}

Goal& ReshardGoal::chosen() const {
    return *static_cast<Goal*>(m_goals->currentWidget());
}

} // namespace slotscope
