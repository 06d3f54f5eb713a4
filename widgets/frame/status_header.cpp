#include "widgets/frame/status_header.h"

#include "cluster/health.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QDateTime>

namespace slotscope {

StatusHeader::StatusHeader(ViewContext& context)
    : m_context(context), m_health(new Badge), m_age(new Label({}, TextStyle::Caption)),
      m_rate(makeButton("timeRate", {}, ButtonKind::Quiet, "clock")),
      m_lock(makeButton("lock", {}, ButtonKind::Quiet, "lock-fill")) {
    setFixedHeight(42);
    m_health->setObjectName("health");
    m_health->set(Token::Muted, "Waiting for the nodes");
    m_age->setObjectName("age");
    QBoxLayout* line = fill(this, row({new Label(qs(context.origin.name), TextStyle::Title), m_health}, 10));
    line->setContentsMargins(kPageMargin + 2, 10, kPageMargin, 0);
    const bool snapshot = context.origin.kind == Origin::Kind::Snapshot;
    if (context.origin.kind != Origin::Kind::Live) {
        auto* mark = new Badge;
        mark->setObjectName("origin");
        mark->set(Token::Accent,
                  !snapshot                      ? "Simulated"
                  : context.origin.simulatedData ? "Snapshot of a simulation"
                                                 : "Snapshot",
                  snapshot ? "camera" : "cpu");
        line->addWidget(mark);
    }
    line->addLayout(row({kSpring, m_age, m_rate, m_lock}), 1);

    connect(m_lock, &QPushButton::clicked, &context.lock, &OperationLock::toggle);
    connect(&context.lock, &OperationLock::changed, this, &StatusHeader::showLock);
    connect(&m_ageTimer, &QTimer::timeout, this, &StatusHeader::showAge);
    connect(m_rate, &QPushButton::clicked, this, [this] { m_context.simulation.setRate(1); });
    connect(&context.simulation, &Simulation::rateChanged, this, &StatusHeader::showRate);
    m_rate->setToolTip("Go back to real time");
    m_rate->hide();
    m_ageTimer.start(1s);
    showLock();
}

void StatusHeader::setState(const StatePtr& state) {
    m_state = state;
    m_sinceUpdate.start();
    const Health health = assessHealth(*state);
    m_health->set(health.level == Health::Level::Healthy   ? Token::Good
                  : health.level == Health::Level::Warning ? Token::Warning
                                                           : Token::Danger,
                  qs(health.summary()));
    m_health->setToolTip(plainTip(m_health->text()));
    showAge();
}

void StatusHeader::showAge() {
    if (!m_state) {
        return;
    }
    if (m_context.origin.kind == Origin::Kind::Snapshot) {
        m_age->setText(QDateTime::fromMSecsSinceEpoch(m_state->time.time_since_epoch() / 1ms)
                           .toString("'Taken' d MMM yyyy, HH:mm:ss"));
        return;
    }
    // States keep coming while no node answers, so the age is that of the newest answer.
    const auto newest = std::ranges::max_element(m_state->statuses, {}, &NodeStatus::lastSeen);
    if (newest == m_state->statuses.end() || !newest->lastSeen) {
        m_age->setText("No answer yet");
        return;
    }
    const Duration age = m_state->time - *newest->lastSeen + m_sinceUpdate.elapsed() * 1ms;
    m_age->setText(age < 3s ? "Updated just now" : qs("Updated " + formatDuration(age) + " ago"));
}

void StatusHeader::showRate() {
    const double rate = m_context.simulation.rate();
    m_rate->setText(rate == 0 ? "Time is paused" : QString("Time at up to %1×").arg(rate));
    m_rate->setVisible(rate != 1);
    m_age->setVisible(rate == 1);
}

void StatusHeader::showLock() {
    using State = OperationLock::State;
    const State state = m_context.lock.state();
    const bool open = state == State::Unlocked || state == State::Running;
    m_lock->setText(state == State::ReadOnly  ? "Read-only"
                    : state == State::Running ? "Applying a plan"
                    : open                    ? "Unlocked"
                                              : "Locked");
    const bool atRisk = open && m_context.origin.kind == Origin::Kind::Live;
    m_lock->setIcon(iconOf(open ? "unlock-fill" : "lock-fill", atRisk ? Token::Warning : Token::Muted));
    m_lock->setEnabled(state == State::Locked || state == State::Unlocked);
    m_lock->setToolTip(m_lock->isEnabled() ? plainTip((open ? "Forbid" : "Allow") +
                                                      qs(" changes to " + m_context.origin.name))
                                           : QString());
}

} // namespace slotscope
