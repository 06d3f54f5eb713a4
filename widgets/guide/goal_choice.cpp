#include "widgets/guide/goal_choice.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/layout.h"

#include <QStackedWidget>

namespace slotscope {

GoalChoice::GoalChoice() : m_buttons(row({})), m_goals(new QStackedWidget) {
    fill(this, column({m_buttons, {m_goals, 1}}));
    connect(&m_choices, &QButtonGroup::idClicked, this, &GoalChoice::turnTo);
}

Result<PlanOrder> GoalChoice::order(const ClusterState& state) const {
    return chosen().order(state);
}

void GoalChoice::offer(const QString& name, const QString& text, const QString& icon, Goal* goal) {
    QPushButton* button = makeButton(name, text, ButtonKind::Choice, icon);
    button->setCheckable(true);
    button->setChecked(m_goals->count() == 0);
    m_choices.addButton(button, m_goals->addWidget(goal));
    m_buttons->addWidget(button, 1);
    connect(goal, &Goal::changed, this, &Goal::changed);
}

void GoalChoice::turnTo(int index) {
    m_choices.button(index)->setChecked(true);
    m_goals->setCurrentIndex(index);
    invalidate();
    Q_EMIT changed();
}

bool GoalChoice::takeUp(const Finding& finding, const ClusterState& state) {
    for (int index = 0; index < m_goals->count(); ++index) {
        if (static_cast<Goal*>(m_goals->widget(index))->takeUp(finding, state)) {
            turnTo(index);
            return true;
        }
    }
    return false;
}

void GoalChoice::redraw() {
    chosen().present(observation());
}

Goal& GoalChoice::chosen() const {
    return *static_cast<Goal*>(m_goals->currentWidget());
}

} // namespace slotscope
