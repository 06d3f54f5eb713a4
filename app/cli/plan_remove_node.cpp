#include "app/cli/plan_command.h"
#include "plan/membership_planner.h"

namespace slotscope {
namespace {

class PlanRemoveNodeCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declarePlan(parent, "remove-node", "Plan to take a node without slots out of the cluster");
        arguments.required("NODE", m_node, kNodeHelp);
        arguments.flag("--whole-shard", m_wholeShard,
                       "Take out its shard: the replicas, then the slots, then the primary");
        return arguments;
    }

    Result<Plan> makePlan(Session& session, StatePtr& state) override {
        return state->topology->resolve(m_node).and_then([&](const Node* node) {
            if (!m_wholeShard) {
                return planRemoval(*state, node->id);
            }
            state = session.measure(state, {.survey = MeasureOrder::Survey::Full});
            return planShardRemoval(*state, node->id);
        });
    }

    std::string m_node;
    bool m_wholeShard = false;
};

} // namespace

std::unique_ptr<CliCommand> makePlanRemoveNodeCommand() {
    return std::make_unique<PlanRemoveNodeCommand>();
}

} // namespace slotscope
