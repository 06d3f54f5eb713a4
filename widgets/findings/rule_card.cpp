#include "widgets/findings/rule_card.h"

#include "diagnose/diagnose.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

namespace slotscope {

RuleCard::RuleCard(ViewContext& context)
    : Card("Other rules"), m_context(context), m_lines(column({}, 10)),
      m_survey(makeButton("surveyNow", {})) {
    m_survey->setToolTip("Size the keys now, with up to a quarter of each node's time");
    body()->addLayout(m_lines);
    body()->addWidget(m_survey);
    connect(m_survey, &QPushButton::clicked, &context.measuring, &Measuring::surveyRequested);
}

void RuleCard::setDiagnosis(const Observation& seen) {
    const Diagnosis& diagnosis = *seen.diagnosis;
    const auto passed =
        std::ssize(allRules()) - std::ssize(diagnosis.findings) - std::ssize(diagnosis.unchecked);
    setSubtitle(QString("%1 passed, %2 not checked").arg(passed).arg(diagnosis.unchecked.size()));
    const bool surveying = m_context.measuring.surveying();
    m_survey->setText(surveying ? "Surveying the keys…" : "Survey the keys now");
    m_survey->setEnabled(!surveying);
    m_survey->setVisible(m_context.canOperate());

    std::map<std::string, QStringList> byReason;
    QStringList listed;
    for (const UncheckedRule& rule : diagnosis.unchecked) {
        byReason[rule.reason] << qs(rule.code);
        listed << qs(rule.code + rule.reason);
    }
    // A muted rule that finds nothing is in no list, yet must be possible to unmute.
    std::vector<std::string> quiet;
    for (const std::string& code : diagnosis.muted) {
        if (diagnosis.find(code) == nullptr) {
            quiet.push_back(code);
            listed << qs(code) + (m_context.canOperate() ? "" : " (read-only)");
        }
    }
    if (std::exchange(m_listed, listed) == listed) {
        return;
    }
    clearLines(m_lines);
    for (const auto& [reason, codes] : byReason) {
        addLine(m_lines, iconOf("dash-circle"), "Not checked: " + codes.join(", "), qs(reason));
    }
    for (const std::string& code : quiet) {
        QPushButton* unmute = makeButton(qs("unmute-" + code), "Unmute");
        unmute->setAccessibleName(qs("Unmute " + code));
        unmute->setEnabled(m_context.canOperate());
        connect(unmute, &QPushButton::clicked, this,
                [this, code] { Q_EMIT m_context.muting.requested(code, false); });
        addLine(m_lines, iconOf("bell-slash"), qs("Muted: " + code), {}, unmute);
    }
}

} // namespace slotscope
