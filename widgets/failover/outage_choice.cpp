#include "widgets/failover/outage_choice.h"

#include "plan/failover_planner.h"
#include "widgets/parts/controls.h"

namespace slotscope {
namespace {

constexpr int kWaitChoice = 100; ///< the other choices' ids are their modes

} // namespace

OutageChoice::OutageChoice() : Card("The primary is down") {
    using Mode = FailoverStep::Mode;
    setSubtitle("a planned failover needs it, so the choice is yours");
    QBoxLayout* choices = row({}, 16);
    const auto offer = [&](int id, const QString& text, const QString& icon, std::string_view meaning) {
        QPushButton* button = makeButton("choose" + text, text, ButtonKind::Choice, icon);
        button->setCheckable(true);
        button->setAccessibleDescription(qs(meaning));
        m_choices.addButton(button, id);
        choices->addLayout(column({button, paragraph(qs(meaning), TextStyle::Muted), kSpring}, 8), 1);
    };
    offer(kWaitChoice, "Wait", "clock", kWaitingAdvice);
    offer(static_cast<int>(Mode::Force), "Force", "lightning-charge", failoverRisk(Mode::Force));
    offer(static_cast<int>(Mode::Takeover), "Takeover", "exclamation-triangle-fill",
          failoverRisk(Mode::Takeover));
    body()->addLayout(choices);
    connect(&m_choices, &QButtonGroup::idClicked, this, &OutageChoice::chosen);
}

Result<FailoverStep::Mode> OutageChoice::mode() const {
    if (m_choices.checkedButton() == nullptr) {
        return badInput("The primary is down: choose between waiting, force and takeover.");
    }
    if (m_choices.checkedId() == kWaitChoice) {
        return badInput("Waiting needs no plan. This page follows the shard meanwhile.");
    }
    return static_cast<FailoverStep::Mode>(m_choices.checkedId());
}

void OutageChoice::reset() {
    if (QAbstractButton* button = m_choices.checkedButton()) {
        m_choices.setExclusive(false);
        button->setChecked(false);
        m_choices.setExclusive(true);
    }
}

} // namespace slotscope
