#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

class QLineEdit;
class QPushButton;

namespace slotscope {

class Card;
class Label;
class SelectionCard;
class SlotCard;
class DataTable;

/// The large slot map, and what the selected slots hold.
class SlotsView : public View {
    Q_OBJECT
public:
    explicit SlotsView(ViewContext& context);

Q_SIGNALS:
    void moveRequested();

protected:
    void redraw() override;

private:
    void findKey(const QString& key);
    void showHeaviest();

    ViewContext& m_context;
    SlotCard* m_slots;
    QLineEdit* m_key;
    Label* m_keySlot;
    SelectionCard* m_selected;
    QPushButton* m_move;
    DataTable* m_heaviest;
    Card* m_heaviestCard;
};

} // namespace slotscope
