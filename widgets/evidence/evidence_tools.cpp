#include "widgets/evidence/evidence_tools.h"

#include "diagnose/forecast.h"
#include "diagnose/key_evidence.h"
#include "widgets/parts/controls.h"

#include <QPlainTextEdit>

namespace slotscope {

KeySlotCard::KeySlotCard(Navigation& navigation)
    : Card("Which keys share a slot?"), m_keys(new QPlainTextEdit), m_slots(new ExhibitTable(navigation)) {
    m_keys->setObjectName("pastedKeys");
    m_keys->setAccessibleName("Keys to find the slots of");
    m_keys->setPlaceholderText("One a line, or with spaces between");
    m_keys->setTabChangesFocus(true);
    m_keys->setFont(fontOf(TextStyle::Code));
    m_keys->setFixedHeight(64);
    QBoxLayout* line = row({{m_keys, 2}, {m_slots, 3}});
    line->setAlignment(m_keys, Qt::AlignTop);
    body()->addLayout(line);
    connect(m_keys, &QPlainTextEdit::textChanged, this, &KeySlotCard::answer);
}

void KeySlotCard::setState(const StatePtr& state) {
    const StatePtr before = std::exchange(m_state, state);
    if (!before || before->topology != state->topology) {
        answer();
    }
}

void KeySlotCard::answer() {
    if (m_state) {
        m_slots->setExhibit(keySlotExhibit(*m_state, m_keys->toPlainText().toStdString()), *m_state);
        m_slots->fitRows(6);
    }
}

GrowthQuestion::GrowthQuestion()
    : m_factor(makeField("growth", "How many times today's data", {})), m_answer(new Label) {
    m_factor->setText("4");
    m_factor->setFixedWidth(60);
    m_factor->setAlignment(Qt::AlignRight);
    m_answer->setObjectName("shardsNeeded");
    fill(this, row({m_factor, m_answer}, 8));
    connect(m_factor, &QLineEdit::textEdited, this, &GrowthQuestion::answer);
}

void GrowthQuestion::setState(const StatePtr& state) {
    m_state = state;
    answer();
}

void GrowthQuestion::answer() {
    constexpr double kMostGrowth = 1000;
    const double factor = m_factor->text().toDouble();
    const bool valid = factor > 0 && factor <= kMostGrowth;
    const auto needed = valid && m_state ? shardsNeeded(*m_state, factor) : std::nullopt;
    m_answer->setInk(needed ? Token::Text : Token::Warning);
    m_answer->setText(!valid   ? "× today's data: type a number above 0, up to 1000"
                      : needed ? qs("× today's data needs " + counted(*needed, "shard"))
                               : "× today's data: not every shard's use and limit are known");
}

} // namespace slotscope
