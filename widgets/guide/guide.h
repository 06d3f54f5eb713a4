#pragma once

#include "operate/operation.h"
#include "plan/apply_options.h"
#include "plan/preview.h"
#include "widgets/guide/sequel.h"
#include "widgets/parts/view_context.h"

class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace slotscope {

class ChecksPage;
class Label;
class Notice;
class PreviewPage;
class RehearsalDialog;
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
    /// It has no plan, or its plan is done and the cluster has settled.
    bool atRest() const;
    /// Back to the goal, unless its plan is running.
    void restart();

    /// Goes on from the goal as it is chosen now.
    void preview();
    /// Starts at the preview of a plan from elsewhere, unless its own plan is running.
    void open(const Plan& plan);
    bool claims(const Plan& plan) const { return m_goal->claims(plan); }
    /// Turns to its goal, filled in to mend the finding. False if another guide mends it.
    bool takeUp(const Finding& finding);
    /// Bytes a second; zero for none.
    double speedLimit() const;

    void showPlanned(const Result<Planned>& planned);
    void showPreview(const Preview& preview);
    void showChecks(const Result<Checks>& checks);
    void showProgress(const Progress& progress);
    void showOutcome(const Outcome& outcome);

Q_SIGNALS:
    void turned();
    /// Of each of these three, only the last request is to be answered.
    void planRequested(const PlanOrder& order);
    void previewRequested(const Planned& planned, const ApplyOptions& options);
    void checkRequested(const Plan& plan, const ApplyOptions& options);
    void applyRequested(const Plan& plan, const ApplyOptions& options);
    /// To be cancelled if the dialog goes first.
    void rehearsalRequested(RehearsalDialog& dialog, const Plan& plan, const ApplyOptions& options);
    void pauseRequested(bool paused);
    void cancelRequested();
    void speedLimitChanged();

protected:
    void redraw() override;

private:
    /// A plan whose preview is being worked out.
    struct Foreseeing {
        Planned planned;
        std::optional<SlotLayer> layer; ///< none if it already shows, and only the options have changed
    };

    void turnTo(Page page);
    void advance();
    void request(const PlanOrder& order);
    void foresee(const Planned& planned, std::optional<SlotLayer> layer);
    /// Goes on, except that it only leads to the buttons that unlock and apply.
    void goOnByKey();
    void stopPlanning();
    void check();
    void rehearse();
    void apply();
    void updateFooter();
    std::pair<bool, QString> goalOffer() const;
    QString checksHint() const;

    QString m_title;
    ViewContext& m_context;
    ApplyOptions m_options;
    Label* m_heading;
    StepBar* m_steps;
    Goal* m_goal;
    PreviewPage* m_previewPage;
    ChecksPage* m_checksPage;
    RunPage* m_runPage;
    ResultPage* m_resultPage;
    QStackedWidget* m_pages;
    Notice* m_problem;
    QProgressBar* m_busy;
    Label* m_hint;
    Label* m_keys;
    QPushButton* m_back;
    QPushButton* m_rehearse;
    QPushButton* m_again;
    QPushButton* m_unlock;
    QPushButton* m_pause;
    QPushButton* m_cancel;
    QPushButton* m_fresh;
    QPushButton* m_next;

    std::optional<PlanOrder> m_awaited;
    std::optional<Foreseeing> m_foreseeing;
    Plan m_plan;
    std::optional<Sequel> m_sequel;
    StatePtr m_plannedOn;
    Progress m_progress;
    bool m_unfinished = false;
    bool m_pausing = false;
    bool m_cancelling = false;
};

} // namespace slotscope
