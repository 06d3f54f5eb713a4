#pragma once

#include "widgets/charts/slot_picture.h"
#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

class QLineEdit;
class QPushButton;

namespace slotscope {

class Card;
class Label;
class SelectionCard;
class SlotCard;
class Segmented;
class SlotInspector;
class SlotTimeMap;

/// The slot map, its past, and what the selected slots hold.
class SlotsView : public View {
    Q_OBJECT
public:
    explicit SlotsView(ViewContext& context);

    void lookInto(Slot slot);

Q_SIGNALS:
    void moveRequested();

protected:
    void redraw() override;

private:
    void findKey(const QString& key);
    void showPast();
    /// The layer with figures: keys stand in for the owners.
    SlotLayer layer() const;
    QString measure() const;

    ViewContext& m_context;
    SlotCard* m_slots;
    SlotTimeMap* m_past;
    Card* m_pastCard;
    Segmented* m_heat;
    QLineEdit* m_key;
    Label* m_keySlot;
    SelectionCard* m_selected;
    QPushButton* m_move;
    SlotInspector* m_inspector;
};

} // namespace slotscope
