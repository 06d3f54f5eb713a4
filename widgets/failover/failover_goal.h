#pragma once

#include "widgets/guide/goal.h"

class QLabel;

namespace slotscope {

class DataTable;
class OutageChoice;
class ShardDiagram;

/// Which replica is to become its shard's primary.
class FailoverGoal : public Goal {
    Q_OBJECT
public:
    FailoverGoal();

    Result<PlanOrder> order(const ClusterState& state) const override;
    bool takeUp(const Finding& finding, const ClusterState& state) override;
    bool claims(const Plan& plan) const override {
        return !plan.evacuation && !plan.stepsOf<FailoverStep>().empty();
    }

protected:
    void redraw() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    DataTable* m_replicas;
    ShardDiagram* m_diagram;
    QLabel* m_how;
    QLabel* m_reason;
    OutageChoice* m_outage;
};

} // namespace slotscope
