#include "widgets/frame/status_header.h"

#include "cluster/health.h"
#include "widgets/connect/environment.h"
#include "widgets/history/time_text.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QPainter>

#include <algorithm>

namespace slotscope {
namespace {

/// Its words and its icon.
std::pair<QString, QString> originMark(const Origin& origin) {
    const QString simulated = origin.simulatedData ? " of a simulation" : "";
    switch (origin.kind) {
    case Origin::Kind::Snapshot:
        return {"Snapshot" + simulated, "camera"};
    case Origin::Kind::Past:
        return {"History" + simulated, "clock-history"};
    case Origin::Kind::NodeList:
        return {"List of nodes, without figures", "clipboard"};
    default:
        return {"Simulated", "cpu"};
    }
}

} // namespace

StatusHeader::StatusHeader(ViewContext& context)
    : m_context(context), m_health(new Badge), m_age(new Label({}, TextStyle::Caption)), m_past(new Badge),
      m_return(makeButton("backToLive", context.origin.canOperate() ? "Back to live" : "Back to the latest",
                          ButtonKind::Primary)),
      m_rate(makeButton("timeRate", {}, ButtonKind::Quiet, "clock")),
      m_lock(makeButton("lock", {}, ButtonKind::Quiet, "lock-fill")) {
    setFixedHeight(42);
    m_health->setObjectName("health");
    m_health->set(Token::Muted, "Waiting for the nodes");
    m_age->setObjectName("age");
    auto* name = new Label(qs(context.origin.name), TextStyle::Title);
    name->setObjectName("clusterName");
    name->setMinimumWidth(std::min(name->sizeHint().width(), 150));
    name->setToolTip(plainTip(qs(context.origin.seed)));
    QBoxLayout* line = fill(this, row({name, m_health}, 10));
    if (!context.origin.colour.empty()) {
        auto* mark = new EnvironmentMark(context.origin.colour);
        mark->setObjectName("environment");
        mark->setFixedHeight(20);
        line->insertWidget(0, mark);
    }
    line->setContentsMargins(kPageMargin + 2, 10, kPageMargin, 0);
    m_past->setObjectName("pastMoment");
    m_past->hide();
    m_return->hide();
    if (context.origin.kind != Origin::Kind::Live) {
        auto* mark = new Badge;
        mark->setObjectName("origin");
        const auto [words, icon] = originMark(context.origin);
        mark->set(Token::Accent, words, icon);
        mark->setMinimumWidth(mark->sizeHint().width());
        line->addWidget(mark);
        if (context.origin.kind == Origin::Kind::Past) {
            // The moment's own badge then says as much, and needs the room.
            connect(&context.rewind, &Rewind::moved, mark,
                    [mark, &context] { mark->setHidden(context.rewind.inPast()); });
        }
    }
    line->addLayout(row({kSpring, m_age, m_past, m_return, m_rate, m_lock}), 1);

    connect(m_return, &QPushButton::clicked, &context.rewind, &Rewind::presentWanted);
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

void StatusHeader::setState(const StatePtr& state, bool catchingUp) {
    m_state = state;
    m_catchingUp = catchingUp;
    m_sinceUpdate.start();
    const Health health = assessHealth(*state);
    m_health->set(health.level == Health::Level::Healthy   ? Token::Good
                  : health.level == Health::Level::Warning ? Token::Warning
                                                           : Token::Danger,
                  qs(health.summary()));
    m_health->setToolTip(plainTip(m_health->text()));
    showAge();
}

void StatusHeader::paintEvent(QPaintEvent*) {
    if (const QColor color = environmentColor(m_context.origin.colour); color.isValid()) {
        QPainter(this).fillRect(0, 0, width(), 3, color);
    }
}

void StatusHeader::showAge() {
    if (!m_state) {
        return;
    }
    const bool past = m_context.rewind.inPast();
    m_past->setVisible(past);
    m_return->setVisible(past);
    m_age->setVisible(!past && m_context.simulation.rate() == 1);
    if (past) {
        m_past->set(Token::Warning, "Past moment: " + momentText(m_state->time), "clock-history");
        // The health gives way first.
        m_past->setMinimumWidth(m_past->sizeHint().width());
        return;
    }
    if (!m_context.origin.canOperate()) {
        m_age->setText((m_context.origin.kind == Origin::Kind::Snapshot ? "Taken " : "As of ") +
                       momentText(m_state->time));
        return;
    }
    if (m_catchingUp) {
        m_age->setText("Catching up: " + clockText(m_state->time));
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
    showAge();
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
    m_lock->setToolTip(
        m_lock->isEnabled()
            ? plainTip((open ? "Forbid" : "Allow") + qs(" changes to " + m_context.origin.name))
        : m_context.origin.readOnly ? "This connection is saved as read-only, so it cannot be unlocked"
                                    : QString());
}

} // namespace slotscope
