#pragma once

#include "plan/apply_options.h"
#include "plan/check.h"
#include "plan/preview.h"

#include <QWidget>

namespace slotscope {

class Card;
class PlanScene;
class StatusList;

/// The checks' verdicts, beside the steps that they clear.
class ChecksPage : public QWidget {
    Q_OBJECT
public:
    ChecksPage();

    /// Forgets what was accepted for the plan before.
    void setPlan(const Plan& plan, const Preview& preview);
    void showWaiting();
    void showChecks(const Result<Checks>& checks);

    bool waiting() const { return m_waiting; }
    /// The checks have run, and each that failed is accepted.
    bool cleared() const;
    const ApplyOptions& options() const { return m_options; }

Q_SIGNALS:
    void changed();
    void recheckRequested();

private:
    QWidget* makeAcceptBox(const std::string& name);

    StatusList* m_verdicts;
    Card* m_card;
    QWidget* m_recheck;
    StatusList* m_steps;
    PlanScene* m_scene;
    std::optional<Checks> m_checks;
    ApplyOptions m_options;
    bool m_waiting = false;
};

/// The icon for a check's verdict.
QIcon verdictIcon(Check::Verdict verdict);

} // namespace slotscope
