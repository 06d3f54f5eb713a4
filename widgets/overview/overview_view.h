#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

class Card;
class SlotCard;
class StatTile;
class DataTable;
class TimeChart;
class WorstFindings;

/// The whole cluster on one page.
class OverviewView : public View {
    Q_OBJECT
public:
    explicit OverviewView(ViewContext& context);

protected:
    void redraw() override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent*) override { arrange(); }

private:
    void showHeadlines();
    void arrange();
    int rowHeight() const;

    ViewContext& m_context;
    StatTile* m_reads;
    StatTile* m_writes;
    StatTile* m_memory;
    StatTile* m_keys;
    StatTile* m_nodes;
    WorstFindings* m_findings;
    SlotCard* m_slots;
    TimeChart* m_throughputChart;
    TimeChart* m_memoryChart;
    DataTable* m_shards;
    Card* m_shardCard;
};

} // namespace slotscope
