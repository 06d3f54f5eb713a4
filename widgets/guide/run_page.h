#pragma once

#include "operate/operation.h"
#include "plan/preview.h"

#include <QWidget>

class QProgressBar;

namespace slotscope {

class FactList;
class Label;
class PlanScene;
class Segmented;
class StatusList;

/// A plan under way.
class RunPage : public QWidget {
    Q_OBJECT
public:
    RunPage();

    void setPlan(const Plan& plan, const Preview& preview);
    void showProgress(const Progress& progress, const StatePtr& state);
    /// Bytes a second; zero for none.
    double speedLimit() const;

Q_SIGNALS:
    void speedLimitChanged();

private:
    void listSteps(int current);

    PlanScene* m_scene;
    Label* m_percent;
    Label* m_timeLeft;
    QProgressBar* m_bar;
    Label* m_activity;
    FactList* m_counts;
    Segmented* m_limit;
    QWidget* m_moving;
    StatusList* m_steps;
    Plan m_plan;
    int m_listedStep = 0;
};

} // namespace slotscope
