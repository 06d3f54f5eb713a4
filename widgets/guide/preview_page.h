#pragma once

#include "plan/preview.h"

#include <QWidget>

namespace slotscope {

class PlanScene;
class StatTile;
class StatusList;
class DataTable;

/// The cluster before and after a plan, side by side.
class PreviewPage : public QWidget {
public:
    PreviewPage();
    void setPlan(const Plan& plan, const Preview& preview, const StatePtr& before);

private:
    StatTile* m_slots;
    StatTile* m_keys;
    StatTile* m_bytes;
    StatTile* m_time;
    QWidget* m_costs;
    StatusList* m_notes;
    PlanScene* m_beforeScene;
    DataTable* m_before;
    PlanScene* m_afterScene;
    DataTable* m_after;
};

} // namespace slotscope
