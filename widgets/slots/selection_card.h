#pragma once

#include "widgets/parts/card.h"
#include "widgets/parts/view_context.h"

class QLineEdit;

namespace slotscope {

class Notice;

/// The selected slots as text to edit, and what they hold.
class SelectionCard : public Card {
    Q_OBJECT
public:
    SelectionCard(const QString& title, Selection& selection);

    void setState(const ClusterState& state);

private:
    void readField();
    void writeField();

    Selection& m_selection;
    QLineEdit* m_field;
    Notice* m_problem;
    FactList* m_facts;
    bool m_typing = false;
};

} // namespace slotscope
