#pragma once

#include "operate/operation.h"
#include "plan/preview.h"

#include <QWidget>

class QProgressBar;

namespace slotscope {

class FactList;
class Label;
class PlanScene;
class StatusList;

/// A plan under way.
class RunPage : public QWidget {
public:
    RunPage();

    void setPlan(const Plan& plan, const Preview& preview);
    void showProgress(const Progress& progress, const StatePtr& state);

private:
    void listSteps(int current);

    PlanScene* m_scene;
    Label* m_percent;
    Label* m_timeLeft;
    QProgressBar* m_bar;
    Label* m_activity;
    FactList* m_counts;
    StatusList* m_steps;
    Plan m_plan;
    int m_listedStep = 0;
};

} // namespace slotscope
