#pragma once

#include "widgets/charts/slot_map.h"

namespace slotscope {

class Label;

/// The slot map, coloured by how far each slot's figure rose or fell.
class GrowthMap : public SlotMap {
    Q_OBJECT
public:
    GrowthMap();

    /// The owners are those of `after`.
    void setGrowth(const StatePtr& after, SlotMetric growth);
    /// Stands beside the map, and follows it.
    QWidget* legend() const { return m_legend; }

protected:
    bool event(QEvent* event) override;

private:
    void colour(const StatePtr& after);

    SlotMetric m_growth;
    Label* m_fall;
    QWidget* m_ramp;
    Label* m_rise;
    QWidget* m_legend;
};

} // namespace slotscope
