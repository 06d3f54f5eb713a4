#pragma once

#include "plan/preview.h"
#include "widgets/charts/slot_picture.h"

#include <QWidget>

namespace slotscope {

class DataTable;
class PlanScene;
class Segmented;
class StatTile;
class StatusList;

/// The cluster before and after a plan, side by side.
class PreviewPage : public QWidget {
    Q_OBJECT
public:
    /// It edits the method and the stall budget in `options`.
    explicit PreviewPage(ApplyOptions& options);

    void setPlan(const Plan& plan, const Preview& preview, const StatePtr& before);
    void setLayer(SlotLayer layer);

Q_SIGNALS:
    void optionsChanged();

private:
    void showCosts();
    void showShards();

    StatTile* m_slots;
    StatTile* m_bytes;
    StatTile* m_time;
    StatTile* m_open;
    QWidget* m_costs;
    StatusList* m_notes;
    Segmented* m_layers;
    PlanScene* m_beforeScene;
    DataTable* m_before;
    PlanScene* m_afterScene;
    DataTable* m_after;
    Preview m_preview;
    StatePtr m_state;
};

} // namespace slotscope
