#include "widgets/guide/checks_page.h"

#include "widgets/guide/plan_scene.h"
#include "widgets/parts/card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QCheckBox>

namespace slotscope {

QIcon verdictIcon(Check::Verdict verdict) {
    return toneIcon(verdict == Check::Verdict::Passed   ? Token::Good
                    : verdict == Check::Verdict::Failed ? Token::Danger
                                                        : Token::Warning);
}

ChecksPage::ChecksPage()
    : m_verdicts(new StatusList), m_card(new Card("Checks", {m_verdicts})), m_steps(new StatusList),
      m_scene(new PlanScene) {
    QPushButton* recheck = makeButton("recheck", "Check again", ButtonKind::Quiet, "arrow-repeat");
    m_recheck = recheck;
    m_card->addTool(recheck);
    fill(this,
         row({{m_card, 1},
              {column({{new Card("What will happen", {m_steps}), 2}, {new Card("Afterwards", {m_scene}), 3}}),
               1}}));
    connect(recheck, &QPushButton::clicked, this, &ChecksPage::recheckRequested);
}

void ChecksPage::setPlan(const Plan& plan, const Preview& preview) {
    m_options = {};
    m_scene->setPlan(plan, preview);
    m_scene->showForeseen(preview.after);
    m_steps->clear();
    m_steps->add(iconOf("circle"), "Run the checks once more.", "If one fails then, nothing changes.");
    for (const Step& step : plan.steps) {
        m_steps->add(iconOf("circle"), qs(describe(step)));
    }
    m_steps->add(iconOf("circle"), "Verify the result.", "Every node that answers must agree on it.");
}

void ChecksPage::showWaiting() {
    m_waiting = true;
    m_checks.reset();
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
    for (const Check& check : *m_checks) {
        const bool open = check.acceptable && (check.failed() || check.verdict == Check::Verdict::Accepted);
        m_verdicts->add(verdictIcon(check.verdict), qs(check.reason), qs(check.remedy),
                        open ? makeAcceptBox(check.name) : nullptr);
    }
    m_card->setSubtitle(QString("%1 of %2 passed")
                            .arg(std::ranges::count(*m_checks, Check::Verdict::Passed, &Check::verdict))
                            .arg(m_checks->size()));
    Q_EMIT changed();
}

bool ChecksPage::cleared() const {
    return m_checks && std::ranges::none_of(*m_checks, [this](const Check& check) {
               const bool objects = check.failed() || check.verdict == Check::Verdict::Accepted;
               return objects && !(check.acceptable && m_options.accepted.contains(check.name));
           });
}

QWidget* ChecksPage::makeAcceptBox(const std::string& name) {
    auto* box = new QCheckBox(plainCaption(qs(fmt::format("Accept this risk ({})", name))));
    box->setObjectName("accept");
    box->setChecked(m_options.accepted.contains(name));
    connect(box, &QCheckBox::toggled, this, [this, name](bool accepted) {
        if (accepted) {
            m_options.accepted.insert(name);
        } else {
            m_options.accepted.erase(name);
        }
        Q_EMIT changed();
    });
    return box;
}

} // namespace slotscope
