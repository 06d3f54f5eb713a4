#pragma once

#include "plan/provider.h"
#include "widgets/guide/goal.h"
#include "widgets/parts/view_context.h"

class QPlainTextEdit;
class QPushButton;

namespace slotscope {

class CommandBox;
class DataTable;
class NodeBoard;
class Segmented;

/// Which nodes are to join, and as what.
class AddGoal : public Goal {
public:
    explicit AddGoal(const Simulation& simulation);

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;

protected:
    void redraw() override;

private:
    bool asShards() const;
    /// A simulated cluster's nodes that have not joined.
    QStringList spares() const;
    std::optional<ProviderAdvice> advice(const ClusterState& state) const;

    const Simulation& m_simulation;
    NodeBoard* m_board;
    Segmented* m_role;
    QPlainTextEdit* m_addresses;
    QPushButton* m_spares;
    QWidget* m_listing;
    Segmented* m_replicasEach;
    QWidget* m_shape;
    Segmented* m_moreShards;
    QWidget* m_count;
    CommandBox* m_command;
    DataTable* m_shards;
};

} // namespace slotscope
