#include "widgets/connect/trial_card.h"

#include "cluster/units.h"
#include "widgets/connect/app_words.h"
#include "widgets/parts/command_box.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QCheckBox>

#include <array>
#include <map>

namespace slotscope {
namespace {

QString stepTitle(DialStep step) {
    constexpr std::array kTitles{"SSH tunnel", "Name",         "TCP",         "TLS",
                                 "Login",      "Cluster mode", "Other nodes", "Permissions"};
    return kTitles.at(static_cast<std::size_t>(step));
}

} // namespace

TrialCard::TrialCard()
    : Card("Test"), m_steps(new StatusList), m_verdict(paragraph({}, TextStyle::Muted)),
      m_withPlans(new QCheckBox("Also try the rights that plans need")),
      m_test(makeButton("testConnection", "Test connection", ButtonKind::Plain, "plug")) {
    m_verdict->setObjectName("trialVerdict");
    m_withPlans->setObjectName("withPlans");
    m_withPlans->setToolTip("Each is sent with arguments that the server rejects, so nothing changes");
    body()->addLayout(column({m_verdict, {m_steps, 1}, m_withPlans, m_test}, 10));
    showIdle();
    connect(m_test, &QPushButton::clicked, this, [this] { Q_EMIT requested(m_withPlans->isChecked()); });
}

void TrialCard::showIdle() {
    m_steps->clear();
    m_verdict->setText(
        "A test connects step by step, and says which step fails and why. It changes nothing.");
}

void TrialCard::showWaiting() {
    m_steps->clear();
    m_verdict->setText("Testing…");
}

void TrialCard::showReport(const ConnectionReport& report) {
    using StepVerdict = ConnectionReport::Step::Verdict;
    m_steps->clear();
    const auto failed = report.firstFailure();
    m_verdict->setText(failed ? "Failed at: " + stepTitle(*failed) : "Every step passed.");
    for (const ConnectionReport::Step& step : report.steps) {
        const bool tried = step.verdict != StepVerdict::NotTried;
        // Past the seed, the cluster can still be opened.
        const Token failure = step.step >= DialStep::Nodes ? Token::Warning : Token::Danger;
        m_steps->add(tried ? toneIcon(step.verdict == StepVerdict::Passed ? Token::Good : failure)
                           : iconOf("dash-circle", Token::Faint),
                     stepTitle(step.step) + (tried ? "" : ": not tried"), inAppWords(step.detail));
    }
    addMissing(report.missing);
}

void TrialCard::addMissing(const std::vector<ConnectionReport::MissingPermission>& missing) {
    QStringList grants;
    std::map<std::string, QStringList> remedies; // by feature
    for (const auto& [command, feature, grant, nodes] : missing) {
        const std::string who = nodes.size() == 1 ? nodes.front() : counted(std::ssize(nodes), "node");
        remedies[feature] << qs(grant.empty() ? fmt::format("{} is renamed or absent on {}", command, who)
                                              : fmt::format("Grant {} on {}", grant, who));
        if (!grant.empty()) {
            grants << qs(grant);
        }
    }
    for (const auto& [feature, lines] : remedies) {
        m_steps->add(iconOf("key", Token::Warning), qs("Lost: " + feature), lines.join('\n'));
    }
    grants.removeDuplicates();
    if (!grants.isEmpty()) {
        auto* box = new CommandBox(CommandBox::Size::Line);
        box->setCommand(grants.join(' '), {});
        m_steps->add(toneIcon(Token::Accent), "Add these with ACL SETUSER, on each node:", {}, box);
    }
}

} // namespace slotscope
