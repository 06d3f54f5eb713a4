#pragma once

#include "plan/apply_options.h"
#include "plan/check.h"
#include "plan/preview.h"

#include <QWidget>

namespace slotscope {

class Card;
class CommandBox;
class PlanScene;
class StatusList;
class VerdictList;

/// The checks' verdicts, beside the steps that they clear.
class ChecksPage : public QWidget {
    Q_OBJECT
public:
    /// It edits what `options` accepts.
    explicit ChecksPage(ApplyOptions& options);

    void setPlan(const Plan& plan, const Preview& preview);
    void showWaiting();
    void showChecks(const Result<Checks>& checks);

    bool waiting() const { return m_waiting; }
    /// The checks have run, and each that failed is accepted.
    bool cleared() const;
    /// A provider's own command shows, in place of applying the plan.
    bool offersCommand() const;

Q_SIGNALS:
    void changed();
    void recheckRequested();

private:
    ApplyOptions& m_options;
    VerdictList* m_verdicts;
    Card* m_card;
    QWidget* m_recheck;
    StatusList* m_steps;
    PlanScene* m_scene;
    CommandBox* m_command;
    Card* m_commandCard;
    std::optional<Checks> m_checks;
    bool m_waiting = false;
};

} // namespace slotscope
