#pragma once

#include "widgets/parts/card.h"
#include "widgets/parts/view_context.h"

#include <QButtonGroup>

class QLineEdit;
class QPushButton;

namespace slotscope {

class DataTable;

/// Which fault to start, and where.
class DrillCard : public Card {
public:
    explicit DrillCard(Simulation& simulation);
    void setState(const StatePtr& state);

private:
    const DrillType& type() const { return kDrillTypes.at(m_kinds.checkedId()); }
    /// For what is chosen so far; otherwise what is missing or wrong.
    Result<Drill> drill() const;
    void refresh();

    StatePtr m_state;
    QButtonGroup m_kinds;
    QLabel* m_effect;
    DataTable* m_nodes;
    QLineEdit* m_slot;
    Label* m_hint;
    QPushButton* m_keep;
    QPushButton* m_start;
    std::set<NodeId> m_side; ///< of a partition, beside the picked node
};

} // namespace slotscope
