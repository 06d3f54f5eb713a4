#pragma once

#include "operate/operation.h"
#include "plan/preview.h"
#include "widgets/charts/slot_picture.h"

#include <QStackedWidget>

namespace slotscope {

class ShardDiagram;
class SlotMap;

/// A picture of what a plan touches: the shard for a change of roles, or else the slot map.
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
    SlotLayer m_layer = SlotLayer::Owner;
    SlotSet m_touched;
    NodeId m_promoted;
    std::vector<int> m_finalShards;
};

} // namespace slotscope
