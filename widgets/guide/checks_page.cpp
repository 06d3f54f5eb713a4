#include "widgets/guide/checks_page.h"

#include "widgets/guide/plan_scene.h"
#include "widgets/guide/step_list.h"
#include "widgets/guide/verdict_list.h"
#include "widgets/parts/card.h"
#include "widgets/parts/command_box.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

namespace slotscope {

ChecksPage::ChecksPage(ApplyOptions& options)
    : m_options(options), m_verdicts(new VerdictList(options)), m_card(new Card("Checks", {m_verdicts})),
      m_steps(new StatusList), m_scene(new PlanScene), m_command(new CommandBox),
      m_commandCard(new Card("Run this instead", {m_command})) {
    m_commandCard->hide();
    QPushButton* recheck = makeButton("recheck", "Check again", ButtonKind::Quiet, "arrow-repeat");
    m_recheck = recheck;
    m_card->addTool(recheck);
    fill(this,
         row({{column({{m_card, 1}, m_commandCard}), 1},
              {column({{new Card("What will happen", {m_steps}), 2}, {new Card("Afterwards", {m_scene}), 3}}),
               1}}));
    connect(m_verdicts, &VerdictList::acceptanceChanged, this, &ChecksPage::changed);
    connect(recheck, &QPushButton::clicked, this, &ChecksPage::recheckRequested);
}

void ChecksPage::setPlan(const Plan& plan, const Preview& preview) {
    m_scene->setPlan(plan, preview);
    m_scene->showForeseen(preview.after);
    m_steps->clear();
    m_steps->add(iconOf("circle"), "Run the checks once more.", "If one fails then, nothing changes.");
    listSteps(*m_steps, plan, iconOf("circle"));
    m_steps->add(iconOf("circle"), "Verify the result.", "Every node that answers must agree on it.");
}

void ChecksPage::showWaiting() {
    m_waiting = true;
    m_checks.reset();
    m_commandCard->hide();
    m_recheck->setEnabled(false);
    m_card->setSubtitle({});
    m_verdicts->clear();
    m_verdicts->add(iconOf("arrow-repeat"), "Asking the nodes…", "Checking changes nothing.");
    Q_EMIT changed();
}

void ChecksPage::showChecks(const Result<Checks>& checks) {
    m_waiting = false;
    m_recheck->setEnabled(true);
    m_verdicts->clear();
    if (!checks) {
        m_verdicts->add(toneIcon(Token::Danger), "The checks could not run.", qs(checks.error().message));
        Q_EMIT changed();
        return;
    }
    m_checks = *checks;
    std::ranges::stable_sort(*m_checks, std::greater(), &Check::verdict);
    // One that only a run can find is not among the checks, and must not stay accepted out of sight.
    for (const std::string& name : m_options.accepted) {
        if (std::ranges::count(*m_checks, name, &Check::name) == 0) {
            m_verdicts->addCheck({name,
                                  Check::Verdict::Accepted,
                                  fmt::format("The {} check will not stop this run.", name),
                                  {},
                                  true});
        }
    }
    m_commandCard->hide();
    for (Check check : *m_checks) {
        if (check.failed() && !check.command.empty()) {
            m_command->setCommand(qs(check.command), qs(std::exchange(check.remedy, {})));
            m_commandCard->show();
        }
        m_verdicts->addCheck(check);
    }
    const auto count = [this](Check::Verdict verdict) {
        return std::ranges::count(*m_checks, verdict, &Check::verdict);
    };
    const auto deferred = count(Check::Verdict::Deferred);
    m_card->setSubtitle(
        qs(fmt::format("{} of {} passed{}", count(Check::Verdict::Passed), std::ssize(*m_checks) - deferred,
                       deferred > 0 ? fmt::format(", {} more on applying", deferred) : "")));
    Q_EMIT changed();
}

bool ChecksPage::offersCommand() const {
    return !m_commandCard->isHidden();
}

bool ChecksPage::cleared() const {
    return m_checks && std::ranges::none_of(*m_checks, [this](const Check& check) {
               const bool objects = check.failed() || check.verdict == Check::Verdict::Accepted;
               return objects && !(check.acceptable && m_options.accepted.contains(check.name));
           });
}

} // namespace slotscope
