#include "plan/plan_members.h"

#include "plan/standing.h"

#include <algorithm>

namespace slotscope {

std::set<NodeId> membersChangedBy(const Plan& plan) {
    std::set<NodeId> ids;
    const auto add = [&](const auto& steps) {
        for (const auto& step : steps) {
            ids.insert(step.node.id);
        }
    };
    add(plan.stepsOf<JoinStep>());
    add(plan.stepsOf<ReplicateStep>());
    add(plan.stepsOf<ForgetStep>());
    return ids;
}

bool readyForSequel(const Plan& plan, const ClusterState& state) {
    return std::ranges::all_of(plan.steps, [&](const Step& step) {
        if (const auto* join = std::get_if<JoinStep>(&step)) {
            return state.statusOf(join->node.id).up();
        }
        if (const auto* replicate = std::get_if<ReplicateStep>(&step)) {
            const Node* node = state.topology->find(replicate->node.id);
            return node != nullptr && node->isReplica();
        }
        return isDone(step, *state.topology);
    });
}

} // namespace slotscope
