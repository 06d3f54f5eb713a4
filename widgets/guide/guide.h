#pragma once

#include "operate/operation.h"
#include "plan/apply_options.h"
#include "plan/preview.h"
#include "widgets/guide/goal.h"
#include "widgets/parts/view_context.h"

class QPushButton;
class QStackedWidget;

namespace slotscope {

class ChecksPage;
class Label;
class PreviewPage;
class ResultPage;
class RunPage;
class StepBar;

/// Takes any goal's plan through preview, checks, run and result. It asks for the work by signal.
class Guide : public View {
    Q_OBJECT
public:
    enum class Page { Goal, Preview, Checks, Run, Result };

    Guide(QString title, Goal* goal, ViewContext& context);

    Page page() const;
    /// Back to the goal, unless its plan is running.
    void restart();

    void showChecks(const Result<Checks>& checks);
    void showProgress(const Progress& progress);
    void showOutcome(const Outcome& outcome);

Q_SIGNALS:
    /// Only the last request is to be answered.
    void checkRequested(const Plan& plan, const ApplyOptions& options);
    void applyRequested(const Plan& plan, const ApplyOptions& options);
    void pauseRequested(bool paused);
    void cancelRequested();

protected:
    void redraw() override;

private:
    void turnTo(Page page);
    void advance();
    void preview();
    void check();
    void apply();
    void updateFooter();
    QString checksHint() const;

    QString m_title;
    ViewContext& m_context;
    Label* m_heading;
    StepBar* m_steps;
    Goal* m_goal;
    PreviewPage* m_previewPage;
    ChecksPage* m_checksPage;
    RunPage* m_runPage;
    ResultPage* m_resultPage;
    QStackedWidget* m_pages;
    Label* m_hint;
    QPushButton* m_back;
    QPushButton* m_again;
    QPushButton* m_unlock;
    QPushButton* m_pause;
    QPushButton* m_cancel;
    QPushButton* m_next;

    Plan m_plan;
    Progress m_progress;
    bool m_unfinished = false;
    bool m_pausing = false;
    bool m_cancelling = false;
};

} // namespace slotscope
