#include "widgets/guide/run_page.h"

#include "widgets/guide/plan_scene.h"
#include "widgets/parts/card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QProgressBar>

namespace slotscope {
namespace {

constexpr std::array kLimitsInMiB{1, 10, 50, 0};

QStringList limitChoices() {
    QStringList choices;
    for (const int limit : kLimitsInMiB) {
        choices << (limit == 0 ? "None" : QString("%1 MiB/s").arg(limit));
    }
    return choices;
}

} // namespace

RunPage::RunPage()
    : m_scene(new PlanScene), m_percent(new Label({}, TextStyle::Display)),
      m_timeLeft(new Label({}, TextStyle::Muted)), m_bar(new QProgressBar), m_activity(new Label),
      m_counts(new FactList({"Slots moved", "Keys moved", "Speed"})),
      m_limit(new Segmented("Speed limit", limitChoices())),
      m_moving(boxed(column({m_counts, row({{new Label("Limit", TextStyle::Muted), 1}, m_limit})}, 7))),
      m_steps(new StatusList) {
    m_timeLeft->setObjectName("timeLeft");
    m_bar->setAccessibleName("Progress");
    m_bar->setRange(0, 1000);
    m_bar->setTextVisible(false);
    QWidget* side = boxed(
        column({new Card("Progress", {row({m_percent, kSpring, m_timeLeft}), m_bar, m_activity, m_moving}),
                {new Card("Steps", {m_steps}), 1}}));
    side->setFixedWidth(420);
    fill(this, row({{new Card("The cluster now", {m_scene}), 1}, side}));
    m_limit->setCurrent(kLimitsInMiB.size() - 1);
    connect(m_limit, &Segmented::chosen, this, &RunPage::speedLimitChanged);
}

void RunPage::setPlan(const Plan& plan, const Preview& preview) {
    m_plan = plan;
    m_scene->setPlan(plan, preview);
    m_moving->setVisible(!preview.moving.empty());
    listSteps(0);
}

void RunPage::showProgress(const Progress& progress, const StatePtr& state) {
    m_scene->setState(state, progress.moved);
    m_percent->setText(QString("%1%").arg(static_cast<int>(progress.fraction * 100)));
    m_bar->setValue(static_cast<int>(progress.fraction * m_bar->maximum()));
    m_timeLeft->setText(progress.paused     ? "Paused, with no slot open"
                        : progress.timeLeft ? estimate(true, formatDuration(progress.timeLeft)) + " left"
                                            : "");
    m_activity->setText(qs(progress.activity));
    m_counts->setValues({qs(formatCount(progress.moved.size()) + " of " + formatCount(progress.slotsInPlan)),
                         qs(formatCount(progress.keysMoved)),
                         progress.bytesPerSecond && !progress.paused
                             ? estimate(true, formatBytes(progress.bytesPerSecond) + "/s")
                             : "–"});
    if (progress.step != m_listedStep) {
        listSteps(progress.step);
    }
}

double RunPage::speedLimit() const {
    return kLimitsInMiB[m_limit->current()] * kMiB;
}

void RunPage::listSteps(int current) {
    m_listedStep = current;
    m_steps->clear();
    // A plan may have hundreds of steps; those around the current one are what matters.
    const int first = std::max(0, current - 2);
    for (int index = first; index < std::min<int>(first + 20, std::ssize(m_plan.steps)); ++index) {
        m_steps->add(index < current    ? toneIcon(Token::Good)
                     : index == current ? iconOf("arrow-right-circle-fill", Token::Accent)
                                        : iconOf("circle"),
                     qs(describe(m_plan.steps[index])));
    }
}

} // namespace slotscope
