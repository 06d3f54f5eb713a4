#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

class QPushButton;

namespace slotscope {

class DataTable;
class DrillCard;
class Label;
class NodeBoard;
class StatTile;
class TimeChart;

/// Faults to practise on a simulated cluster, beside what they do to it.
class DrillsView : public View {
public:
    explicit DrillsView(ViewContext& context);

protected:
    void redraw() override;
    void resizeEvent(QResizeEvent*) override;

private:
    QWidget* makeRateChooser();
    void showDrills();
    void showOutages();

    ViewContext& m_context;
    DrillCard* m_chooser;
    DataTable* m_drills;
    QPushButton* m_heal;
    Label* m_clock;
    StatTile* m_slotsDown;
    StatTile* m_timeDown;
    StatTile* m_lostWrites;
    NodeBoard* m_board;
    TimeChart* m_throughput;
    DataTable* m_outages;
};

} // namespace slotscope
