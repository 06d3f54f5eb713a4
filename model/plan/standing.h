#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Where a move stands on the cluster, which alone holds a plan's progress.
struct MoveStanding {
    const Node* source = nullptr; ///< null if the shard is gone
    const Node* target = nullptr;
    SlotSet remaining; ///< still the source's
    SlotSet open;      ///< those of the remaining that an end has marked
    SlotSet unclosed;  ///< the target's already, but still marked as open on an end
    SlotSet strayed;   ///< neither end's: the plan no longer fits

    bool done() const { return remaining.empty() && unclosed.empty() && strayed.empty(); }
    /// There is work to do, and both ends exist to do it.
    bool pending() const {
        return source != nullptr && target != nullptr && !(remaining.empty() && unclosed.empty());
    }
};

MoveStanding standingOf(const MoveStep& step, const Topology& topology);

bool mapShowsDone(const Step& step, const Topology& topology);
/// Whether applying it would do nothing.
bool isDone(const Step& step, const Topology& topology);
bool isDone(const Plan& plan, const Topology& topology);

/// The nodes that the unfinished steps send commands to.
std::vector<const Node*> nodesInvolved(const Plan& plan, const Topology& topology);

} // namespace slotscope
