#pragma once

#include "plan/provider.h"
#include "widgets/guide/goal.h"

class QPlainTextEdit;

namespace slotscope {

class CommandBox;
class DataTable;
class NodeBoard;
class Segmented;

/// Which nodes are to join, and as what.
class AddGoal : public Goal {
public:
    AddGoal();

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;

protected:
    void redraw() override;

private:
    bool asShards() const;
    std::optional<ProviderAdvice> advice(const ClusterState& state) const;

    NodeBoard* m_board;
    Segmented* m_role;
    QPlainTextEdit* m_addresses;
    QWidget* m_listing;
    Segmented* m_replicasEach;
    QWidget* m_shape;
    Segmented* m_moreShards;
    QWidget* m_count;
    CommandBox* m_command;
    DataTable* m_shards;
};

} // namespace slotscope
