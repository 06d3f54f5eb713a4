#pragma once

#include "widgets/parts/card.h"
#include "widgets/parts/view_context.h"

#include <QTimer>

namespace slotscope {

class DataTable;
class ExhibitTable;
class Segmented;

/// The heaviest slots and, while a single slot is selected, what is in that one.
class SlotInspector : public Card {
    Q_OBJECT
public:
    explicit SlotInspector(ViewContext& context);

    /// `measure` names the metric: "keys".
    void setState(const StatePtr& state, const SlotMetric& metric, const QString& measure);
    /// Turns to the selected slot's first table that has rows.
    void lookInside();

Q_SIGNALS:
    void slotPicked(int slot);
    /// Its view answers with setState().
    void tabChosen();

private:
    void followSelection();
    void showHeaviest(const ClusterState& state, const SlotMetric& metric);

    ViewContext& m_context;
    Segmented* m_tabs;
    DataTable* m_heaviest;
    ExhibitTable* m_contents;
    QTimer m_settle;
    std::optional<Slot> m_slot;
    bool m_tabIsOpen = true; ///< neither the user nor the list of heaviest slots has chosen it
};

} // namespace slotscope
