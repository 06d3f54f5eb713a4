#include "widgets/operations/operations_view.h"

#include "widgets/guide/sequel.h"
#include "widgets/operations/run_rows.h"
#include "widgets/parts/card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"

namespace slotscope {

OperationsView::OperationsView(ViewContext& context)
    : m_context(context), m_runs(new DataTable("runs", "Runs of plans", runColumns())),
      m_runsCard(new Card("Plans", {m_runs})), m_state(new Badge),
      m_finish(makeButton("finish", "Finish…", ButtonKind::Primary)), m_wayBack(makeButton("wayBack", {})),
      m_problem(new Notice("wayBackProblem")), m_message(paragraph()),
      m_facts(new FactList({"Applied by", "Took", "Plan id"})),
      m_summary(new Card({}, {row({{m_message, 1}, m_finish, m_wayBack}), m_problem, m_facts})),
      m_steps(new DataTable("steps", "The run, step by step", stepColumns())),
      m_detail(boxed(column({m_summary, {new Card("Step by step", {m_steps}), 1}}))) {
    m_runs->setRowHeight(36);
    m_state->setObjectName("runState");
    m_summary->addTool(m_state);
    m_steps->setSelectionMode(DataTable::NoSelection);
    m_steps->setRowHeight(26);
    m_detail->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_runsCard->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    fill(this, row({{m_runsCard, 2}, {m_detail, 3}}), kPageMargin);

    m_reread.setInterval(2s);
    connect(&m_reread, &QTimer::timeout, &context.runs, &RunLog::readRequested);
    connect(&context.runs, &RunLog::changed, this, &OperationsView::invalidate);
    connect(&context.lock, &OperationLock::changed, this, &OperationsView::invalidate);
    connect(m_runs, &DataTable::picked, this,
            [this](const QString& key) { m_context.runs.pick(key.toLongLong()); });
    connect(m_runs, &DataTable::picked, m_problem, &Notice::clear);
    connect(m_wayBack, &QPushButton::clicked, this, &OperationsView::offerWayBack);
    bindKeys(m_finish, QString("Ctrl+Return"));
    m_finish->setToolTip("Ctrl+Enter");
    connect(m_finish, &QPushButton::clicked, this, [this] {
        if (const JournalRun* run = detailed()) {
            Q_EMIT m_context.guides.planOffered(run->plan);
        }
    });
}

void OperationsView::redraw() {
    const auto& reading = m_context.runs.reading();
    m_runs->setEmptyText(
        reading ? "No plan has been applied to this cluster from here yet. Start one under Change."
                : "Reading the journal…");
    if (reading) {
        m_runs->setRows(runRows(reading->runs));
        m_runsCard->setSubtitle(reading->runs.empty() ? "" : qs(counted(std::ssize(reading->runs), "run")));
    }
    const JournalRun* run = detailed();
    m_detail->setVisible(run != nullptr);
    if (run != nullptr) {
        showRun(*run);
    }
}

void OperationsView::showEvent(QShowEvent* event) {
    View::showEvent(event);
    m_reread.start();
    m_context.runs.pick(0);
}

void OperationsView::hideEvent(QHideEvent*) {
    m_reread.stop();
    m_problem->clear();
}

const JournalRun* OperationsView::detailed() const {
    const auto& reading = m_context.runs.reading();
    return reading ? m_context.runs.find(reading->detailed) : nullptr;
}

void OperationsView::offerWayBack() {
    const JournalRun* run = detailed();
    const auto wayBack = run != nullptr ? wayBackFrom(run->plan) : std::nullopt;
    if (!wayBack) {
        return;
    }
    if (const auto plan = wayBack->order.planner(state())) {
        Q_EMIT m_context.guides.planOffered(*plan);
    } else {
        m_problem->say(Token::Warning, qs(plan.error().message));
    }
}

void OperationsView::showRun(const JournalRun& run) {
    if (m_context.runs.picked() == 0) {
        m_runs->setPickedKey(QString::number(run.id));
    }
    const Cell standing = runStateCell(run);
    m_summary->setTitle(qs(run.plan.title));
    m_state->set(standing.ink, standing.text);
    m_message->setText(run.state == JournalRun::State::Running ? "It is being applied now."
                       : run.state == JournalRun::State::Interrupted
                           ? "Its program ended before the plan did."
                           : qs(run.message));
    m_finish->setVisible(run.unfinished && m_context.canOperate());
    m_finish->setEnabled(m_context.lock.state() != OperationLock::State::Running);
    const auto wayBack = run.state == JournalRun::State::Done ? wayBackFrom(run.plan) : std::nullopt;
    m_wayBack->setVisible(wayBack && m_context.canOperate());
    m_wayBack->setEnabled(m_finish->isEnabled());
    m_wayBack->setText(wayBack ? wayBack->caption : QString());
    m_facts->setValues(
        {qs(run.applier),
         qs(formatDuration(run.ended ? std::optional(*run.ended - run.started) : std::nullopt)),
         qs(run.plan.id)});
    m_steps->setRows(stepRows(run, m_context.runs.reading()->rows, *state().topology));
}

} // namespace slotscope
