#include "widgets/guide/result_page.h"

#include "widgets/guide/checks_page.h"
#include "widgets/guide/plan_scene.h"
#include "widgets/parts/card.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

namespace slotscope {
namespace {

std::pair<Token, QString> headlineOf(Outcome::Kind kind) {
    switch (kind) {
    case Outcome::Kind::Done:
        return {Token::Good, "Done and verified"};
    case Outcome::Kind::Cancelled:
        return {Token::Accent, "Cancelled"};
    case Outcome::Kind::Refused:
        return {Token::Warning, "Refused"};
    case Outcome::Kind::Failed:
        break;
    }
    return {Token::Danger, "Failed"};
}

} // namespace

ResultPage::ResultPage()
    : m_scene(new PlanScene), m_icon(new IconLabel({}, 28)), m_headline(new Label({}, TextStyle::Figure)),
      m_message(paragraph({}, TextStyle::Muted)), m_evidence(new StatusList) {
    m_headline->setObjectName("outcome");
    m_message->setObjectName("outcomeMessage");
    auto* card = new Card("Result", {row({m_icon, {m_headline, 1}}), m_message, {m_evidence, 1}});
    card->body()->setSpacing(16);
    card->setFixedWidth(420);
    fill(this, row({{new Card("The cluster now", {m_scene}), 1}, card}));
}

void ResultPage::showOutcome(const Outcome& outcome) {
    const auto [tone, headline] = headlineOf(outcome.kind);
    m_icon->setIcon(toneIcon(tone));
    m_headline->setText(headline);
    const QString took =
        outcome.kind == Outcome::Kind::Done ? qs(" It took " + formatDuration(outcome.elapsed) + ".") : "";
    m_message->setText((qs(outcome.message).remove(headline + ".") + took).trimmed());
    m_evidence->clear();
    for (const std::string& sentence : outcome.verified) {
        m_evidence->add(toneIcon(Token::Good), qs(sentence));
    }
    for (const Check& check : outcome.checks) {
        if (check.verdict != Check::Verdict::Passed) {
            m_evidence->add(verdictIcon(check.verdict), qs(check.reason),
                            check.failed() ? qs(check.remedy) : QString());
        }
    }
}

} // namespace slotscope
