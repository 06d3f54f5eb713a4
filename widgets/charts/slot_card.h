#pragma once

#include "widgets/charts/slot_picker.h"
#include "widgets/parts/card.h"

namespace slotscope {

class MetricBar;
class Notice;
class Segmented;
class SlotLegend;

/// A slot map with its choice of layer and its legend.
class SlotCard : public Card {
    Q_OBJECT
public:
    SlotCard(const QString& title, ViewContext& context, SlotLayer layer);

    void setState(const StatePtr& state);
    void addZoomButtons();
    /// Takes the choice of layer from the user.
    void fixLayer(SlotLayer layer);
    SlotLayer layer() const;
    SlotPicker& map() { return *m_map; }

Q_SIGNALS:
    /// Its view answers with setState().
    void layerChosen();

private:
    Selection& m_selection;
    Segmented* m_layers;
    SlotPicker* m_map;
    SlotLegend* m_legend;
    Notice* m_note;
    MetricBar* m_basis;
};

} // namespace slotscope
