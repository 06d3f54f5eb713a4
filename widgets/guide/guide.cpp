#include "widgets/guide/guide.h"

#include "plan/failover_planner.h"
#include "widgets/guide/checks_page.h"
#include "widgets/guide/plan_scene.h"
#include "widgets/guide/preview_page.h"
#include "widgets/guide/rehearsal_dialog.h"
#include "widgets/guide/result_page.h"
#include "widgets/guide/run_page.h"
#include "widgets/guide/step_bar.h"
#include "widgets/parts/confirm.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"

#include <QProgressBar>
#include <QShortcut>

#include <utility>

namespace slotscope {
namespace {

/// An evacuation without steps still has to verify that its place is safe to stop.
bool leavesNothingToDo(const Plan& plan) {
    return plan.steps.empty() && !plan.evacuation;
}

QString forcedRisks(const Plan& plan) {
    QStringList risks;
    for (const FailoverStep& step : plan.stepsOf<FailoverStep>()) {
        if (step.mode != FailoverStep::Mode::Planned) {
            risks << qs(failoverRisk(step.mode));
        }
    }
    risks.removeDuplicates();
    return risks.join("\n\n");
}

} // namespace

Guide::Guide(QString title, Goal* goal, ViewContext& context)
    : m_title(std::move(title)), m_context(context), m_heading(new Label({}, TextStyle::Title)),
      m_steps(new StepBar({"Goal", "Preview", "Checks", "Run", "Result"})), m_goal(goal),
      m_previewPage(new PreviewPage(m_options)), m_checksPage(new ChecksPage(m_options)),
      m_runPage(new RunPage), m_resultPage(new ResultPage(m_options)), m_pages(new QStackedWidget),
      m_problem(new Notice("planProblem")), m_busy(new QProgressBar), m_hint(new Label({}, TextStyle::Muted)),
      m_keys(new Label({}, TextStyle::Caption)), m_back(makeButton("back", "Back")),
      m_rehearse(makeButton("rehearse", "Rehearse", ButtonKind::Plain, "cpu")),
      m_again(makeButton("again", "Check and apply again")),
      m_unlock(makeButton("unlock", "Unlock", ButtonKind::Plain, "unlock-fill")),
      m_pause(makeButton("pause", {})), m_cancel(makeButton("cancel", "Cancel")),
      m_fresh(makeButton("newPlan", "New plan")), m_next(makeButton("next", {}, ButtonKind::Primary)) {
    for (QWidget* page :
         std::initializer_list<QWidget*>{m_goal, m_previewPage, m_checksPage, m_runPage, m_resultPage}) {
        m_pages->addWidget(page);
    }
    auto* readOnly = new Notice("readOnly");
    m_hint->setObjectName("hint");
    m_keys->setObjectName("keyHint");
    m_busy->setObjectName("planning");
    m_busy->setAccessibleName("Planning");
    m_busy->setRange(0, 0);
    m_busy->setTextVisible(false);
    m_busy->setFixedWidth(120);
    m_next->setMaximumWidth(360);
    m_rehearse->setToolTip("Run this plan on a simulated copy of the cluster");
    fill(this,
         column({row({{m_heading, 1}, m_steps}),
                 readOnly,
                 {m_pages, 1},
                 m_problem,
                 row({m_busy,
                      {m_hint, 1},
                      m_keys,
                      m_back,
                      m_rehearse,
                      m_again,
                      m_unlock,
                      m_pause,
                      m_cancel,
                      m_fresh,
                      m_next},
                     8)}),
         kPageMargin);
    if (!context.origin.canOperate()) {
        readOnly->say(Token::Warning,
                      QString(context.origin.kind == Origin::Kind::NodeList ? "A list of nodes"
                              : context.recorded()                          ? "A history"
                                                                            : "A snapshot") +
                          " cannot be changed. To apply a plan, "
                          "connect to the cluster itself.");
    } else if (context.origin.readOnly) {
        readOnly->say(Token::Warning, qs(context.origin.name) +
                                          " is a read-only connection. You can preview and rehearse a "
                                          "plan here, but not check or apply it.");
    }

    connect(m_goal, &Goal::changed, this, &Guide::stopPlanning);
    connect(m_previewPage, &PreviewPage::optionsChanged, this, [this] {
        foresee({m_plan, m_plannedOn}, std::nullopt);
    });
    connect(m_runPage, &RunPage::speedLimitChanged, this, &Guide::speedLimitChanged);
    connect(m_checksPage, &ChecksPage::changed, this, &Guide::updateFooter);
    connect(m_checksPage, &ChecksPage::recheckRequested, this, &Guide::check);
    connect(&context.lock, &OperationLock::changed, this, &Guide::updateFooter);
    connect(&context.rewind, &Rewind::moved, this, &Guide::updateFooter);
    connect(m_next, &QPushButton::clicked, this, &Guide::advance);
    auto* goOn = new QShortcut(this);
    goOn->setKeys({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    connect(goOn, &QShortcut::activated, this, &Guide::goOnByKey);
    connect(m_back, &QPushButton::clicked, this,
            [this] { turnTo(page() == Page::Checks ? Page::Preview : Page::Goal); });
    connect(m_fresh, &QPushButton::clicked, this, &Guide::restart);
    connect(m_rehearse, &QPushButton::clicked, this, &Guide::rehearse);
    connect(m_again, &QPushButton::clicked, this, &Guide::check);
    connect(m_unlock, &QPushButton::clicked, this, [this] {
        // Otherwise the focus would fall on Apply as this button goes.
        setFocus();
        m_context.lock.toggle();
    });
    connect(m_pause, &QPushButton::clicked, this, [this] {
        m_pausing = !m_pausing;
        Q_EMIT pauseRequested(m_pausing);
        updateFooter();
    });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_cancelling = true;
        Q_EMIT cancelRequested();
        updateFooter();
    });
    turnTo(Page::Goal);
}

Guide::Page Guide::page() const {
    return static_cast<Page>(m_pages->currentIndex());
}

bool Guide::atRest() const {
    return page() == Page::Goal || (page() == Page::Result && !m_unfinished && !state().move);
}

void Guide::restart() {
    if (page() != Page::Run) {
        turnTo(Page::Goal);
    }
}

void Guide::preview() {
    if (page() != Page::Goal || !hasState() || m_context.rewind.inPast()) {
        return;
    }
    if (const auto order = m_goal->order(state())) {
        request(*order);
    }
}

void Guide::request(const PlanOrder& order) {
    m_problem->clear();
    m_awaited = order;
    if (order.needs == PlanOrder::Needs::Nothing) {
        showPlanned(order.planner(state()).map([this](const Plan& plan) {
            return Planned{plan, observation().state};
        }));
    } else {
        updateFooter();
        Q_EMIT planRequested(order);
    }
}

void Guide::open(const Plan& plan) {
    if (page() != Page::Run && hasState() && !m_context.rewind.inPast()) {
        foresee({plan, observation().state}, SlotLayer::Owner);
    }
}

bool Guide::takeUp(const Finding& finding) {
    if (!hasState() || !m_goal->takeUp(finding, state())) {
        return false;
    }
    restart();
    return true;
}

double Guide::speedLimit() const {
    return m_runPage->speedLimit();
}

void Guide::showPlanned(const Result<Planned>& planned) {
    if (!m_awaited) {
        return;
    }
    if (planned) {
        foresee(*planned, m_awaited->layer);
    } else {
        stopPlanning();
        m_problem->say(Token::Warning, qs(planned.error().message));
    }
}

void Guide::showChecks(const Result<Checks>& checks) {
    m_checksPage->showChecks(checks);
}

void Guide::showProgress(const Progress& progress) {
    m_progress = progress;
    invalidate();
}

void Guide::showOutcome(const Outcome& outcome) {
    m_resultPage->showOutcome(outcome, m_plan);
    m_unfinished = outcome.kind != Outcome::Kind::Done;
    m_sequel = m_unfinished ? std::nullopt : sequelOf(m_plan);
    turnTo(Page::Result);
    m_context.lock.endPlan();
}

void Guide::redraw() {
    if (page() == Page::Goal) {
        m_goal->present(observation());
    } else if (page() == Page::Run) {
        m_runPage->showProgress(m_progress, observation().state);
    } else if (page() == Page::Result) {
        m_resultPage->scene().setState(observation().state);
    }
    updateFooter();
}

void Guide::turnTo(Page page) {
    // An Enter that was meant for one page must not press the next page's button.
    if (isAncestorOf(window()->focusWidget())) {
        setFocus();
    }
    m_pages->setCurrentIndex(static_cast<int>(page));
    // A plan without steps ends where its preview would be.
    m_steps->setCurrent(
        static_cast<int>(page == Page::Result && leavesNothingToDo(m_plan) ? Page::Preview : page));
    m_heading->setText(page == Page::Goal ? m_title : qs(m_plan.title));
    invalidate();
    stopPlanning();
    Q_EMIT turned();
}

void Guide::advance() {
    if (page() == Page::Goal) {
        preview();
    } else if (page() == Page::Preview) {
        check();
    } else if (page() == Page::Checks && m_plan.forcesFailover()) {
        const QString name = qs(m_context.origin.name);
        confirm(
            this, "Risk losing writes on " + name + "?", forcedRisks(m_plan), "Fail over",
            [this] { apply(); }, name);
    } else if (page() == Page::Checks) {
        apply();
    } else if (m_sequel) {
        request(PlanOrder(m_sequel->order));
    } else {
        restart();
    }
}

void Guide::goOnByKey() {
    if (page() == Page::Run) {
        m_pause->setFocus();
    } else if (page() == Page::Checks) {
        (m_next->isEnabled() || !m_checksPage->cleared() ? m_next : m_unlock)->setFocus();
    } else {
        (m_again->isVisible() ? m_again : m_next)->click();
    }
}

void Guide::foresee(const Planned& planned, std::optional<SlotLayer> layer) {
    m_awaited.reset();
    m_foreseeing = {planned, layer};
    updateFooter();
    Q_EMIT previewRequested(planned, m_options);
}

void Guide::showPreview(const Preview& preview) {
    const auto foreseen = std::exchange(m_foreseeing, std::nullopt);
    if (!foreseen) {
        return;
    }
    m_plan = foreseen->planned.plan;
    m_plannedOn = foreseen->planned.state;
    if (foreseen->layer) {
        m_options.accepted.clear();
        m_unfinished = false;
        m_sequel.reset();
        m_previewPage->setLayer(*foreseen->layer);
    }
    m_previewPage->setPlan(m_plan, preview, m_plannedOn);
    m_checksPage->setPlan(m_plan, preview);
    m_runPage->setPlan(m_plan, preview);
    m_resultPage->scene().setPlan(m_plan, preview);
    m_progress = {.activity = "Checking again", .slotsInPlan = preview.moving.size()};
    if (!foreseen->layer) {
        updateFooter();
    } else if (leavesNothingToDo(m_plan)) {
        m_resultPage->showNothingToDo(m_plan.notes);
        turnTo(Page::Result);
    } else {
        turnTo(Page::Preview);
    }
}

void Guide::stopPlanning() {
    m_awaited.reset();
    m_foreseeing.reset();
    m_problem->clear();
    updateFooter();
}

void Guide::check() {
    m_checksPage->showWaiting();
    turnTo(Page::Checks);
    Q_EMIT checkRequested(m_plan, m_options);
}

void Guide::rehearse() {
    auto* dialog = new RehearsalDialog(qs(m_plan.title), m_context.navigation, this);
    dialog->open();
    Q_EMIT rehearsalRequested(*dialog, m_plan, m_options);
}

void Guide::apply() {
    if (page() == Page::Checks && !m_foreseeing && m_checksPage->cleared() && m_context.lock.beginPlan()) {
        m_pausing = false;
        m_cancelling = false;
        turnTo(Page::Run);
        Q_EMIT applyRequested(m_plan, m_options);
    }
}

} // namespace slotscope
