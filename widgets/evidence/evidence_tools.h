#pragma once

#include "widgets/parts/exhibit_table.h"

class QLineEdit;
class QPlainTextEdit;

namespace slotscope {

/// Takes pasted keys, and shows which of them share a slot.
class KeySlotCard : public Card {
public:
    explicit KeySlotCard(Navigation& navigation);
    void setState(const StatePtr& state);

private:
    void answer();

    StatePtr m_state;
    QPlainTextEdit* m_keys;
    ExhibitTable* m_slots;
};

/// Takes a growth of the data, and says how many shards it needs.
class GrowthQuestion : public QWidget {
public:
    GrowthQuestion();
    void setState(const StatePtr& state);

private:
    void answer();

    StatePtr m_state;
    QLineEdit* m_factor;
    Label* m_answer;
};

} // namespace slotscope
