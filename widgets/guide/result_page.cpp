#include "widgets/guide/result_page.h"

#include "widgets/guide/plan_scene.h"
#include "widgets/guide/verdict_list.h"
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

ResultPage::ResultPage(ApplyOptions& options)
    : m_scene(new PlanScene), m_icon(new IconLabel({}, 28)), m_headline(new Label({}, TextStyle::Figure)),
      m_message(paragraph({}, TextStyle::Muted)), m_evidence(new VerdictList(options)),
      m_clearance(new Notice("safeToStop", TextStyle::Title)) {
    m_headline->setObjectName("outcome");
    m_message->setObjectName("outcomeMessage");
    auto* card = new Card("Result", {row({m_icon, {m_headline, 1}}), m_message, {m_evidence, 1}});
    card->body()->setSpacing(16);
    card->setFixedWidth(420);
    fill(this, column({m_clearance, {row({{new Card("The cluster now", {m_scene}), 1}, card}), 1}}));
}

void ResultPage::showOutcome(const Outcome& outcome, const Plan& plan) {
    const auto [tone, headline] = headlineOf(outcome.kind);
    m_icon->setIcon(toneIcon(tone));
    m_headline->setText(headline);
    const QString took =
        outcome.kind == Outcome::Kind::Done ? qs(" It took " + formatDuration(outcome.elapsed) + ".") : "";
    // A refusal's message repeats the failed check, which is listed in full below.
    const bool listed =
        outcome.kind == Outcome::Kind::Refused && std::ranges::any_of(outcome.checks, &Check::failed);
    m_message->setText(listed ? "Nothing was changed, because a check failed."
                              : (qs(outcome.message).remove(headline + ".") + took).trimmed());
    m_evidence->clear();
    std::vector<std::string> verified = outcome.verified;
    m_clearance->clear();
    if (plan.evacuation && outcome.kind == Outcome::Kind::Done && !verified.empty()) {
        m_clearance->say(Token::Good, qs(verified.back()));
        verified.pop_back();
    } else if (plan.evacuation) {
        m_clearance->say(Token::Warning, qs("Do not stop " + plan.evacuation->place + " yet."));
    }
    for (const std::string& sentence : verified) {
        m_evidence->add(toneIcon(Token::Good), qs(sentence));
    }
    Checks checks = outcome.checks;
    std::ranges::stable_sort(checks, std::greater(), &Check::verdict);
    for (const Check& check : checks) {
        if (check.failed()) {
            m_evidence->addCheck(check);
        } else if (check.verdict > Check::Verdict::Deferred) {
            m_evidence->add(toneIcon(Token::Warning), qs(check.reason));
        }
    }
}

void ResultPage::showNothingToDo(const std::vector<std::string>& notes) {
    m_icon->setIcon(toneIcon(Token::Good));
    m_clearance->clear();
    m_headline->setText("Nothing to do");
    m_message->setText("The plan has no steps, so the cluster stays as it is.");
    m_evidence->clear();
    for (const std::string& note : notes) {
        m_evidence->add(toneIcon(Token::Accent), qs(note));
    }
}

} // namespace slotscope
