#pragma once

#include "widgets/charts/slot_picture.h"
#include "widgets/parts/view_context.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace slotscope {

/// What a layer's estimate rests on, and the ways to better figures.
class MetricBar : public QWidget {
public:
    explicit MetricBar(ViewContext& context);
    void setState(const StatePtr& state, SlotLayer layer);

private:
    void refresh();
    void askToSample();

    ViewContext& m_context;
    StatePtr m_state;
    SlotLayer m_layer = SlotLayer::Owner;
    QLabel* m_basis;
    QPushButton* m_survey;
    QPushButton* m_pause;
    QPushButton* m_sample;
    QPushButton* m_slotStats;
};

} // namespace slotscope
