#pragma once

#include "widgets/charts/slot_picture.h"

#include <QWidget>

namespace slotscope {

/// What a slot map's colours and marks mean.
class SlotLegend : public QWidget {
public:
    SlotLegend();
    void setState(const StatePtr& state, SlotLayer layer, bool hotSlots);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    StatePtr m_state;
    SlotLayer m_layer = SlotLayer::Owner;
    bool m_hotSlots = false;
};

} // namespace slotscope
