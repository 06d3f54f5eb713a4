#pragma once

#include "operate/operation.h"
#include "plan/apply_options.h"
#include "plan/plan.h"

#include <QWidget>

class QLabel;

namespace slotscope {

class IconLabel;
class Label;
class Notice;
class PlanScene;
class VerdictList;

/// How a plan ended, and what was verified.
class ResultPage : public QWidget {
public:
    /// It edits what `options` accepts, for the next run.
    explicit ResultPage(ApplyOptions& options);

    void showOutcome(const Outcome& outcome, const Plan& plan);
    /// For a plan without steps.
    void showNothingToDo(const std::vector<std::string>& notes);
    PlanScene& scene() { return *m_scene; }

private:
    PlanScene* m_scene;
    IconLabel* m_icon;
    Label* m_headline;
    QLabel* m_message;
    VerdictList* m_evidence;
    Notice* m_clearance;
};

} // namespace slotscope
