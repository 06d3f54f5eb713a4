#pragma once

#include "operate/operation.h"
#include "plan/preview.h"
#include "widgets/charts/slot_picture.h"
#include "widgets/nodes/node_rows.h"

#include <QStackedWidget>

#include <set>

namespace slotscope {

class NodeBoard;
class ShardDiagram;
class SlotMap;

/// A picture of what a plan touches: the shard for one failover, the nodes for other changes of role, or else
/// the slot map.
class PlanScene : public QStackedWidget {
public:
    PlanScene();

    void setPlan(const Plan& plan, const Preview& preview);
    /// Slots that `moved` holds get their new owners' colours at once, before any poll reports them.
    void setState(const StatePtr& state, const SlotSet& moved = {});
    /// For the states that follow.
    void setLayer(SlotLayer layer) { m_layer = layer; }
    void showForeseen(const StatePtr& after);

private:
    SlotMap* m_map;
    ShardDiagram* m_diagram;
    NodeBoard* m_board;
    NodeGrouping m_grouping = NodeGrouping::ByShard;
    std::set<NodeId> m_marked;
    SlotLayer m_layer = SlotLayer::Owner;
    SlotSet m_touched;
    NodeId m_promoted;
    std::vector<int> m_finalShards;
};

} // namespace slotscope
