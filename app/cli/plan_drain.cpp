#include "app/cli/plan_command.h"
#include "plan/rebalance_planner.h"

namespace slotscope {
namespace {

class PlanDrainCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declarePlan(parent, "drain", "Plan to spread a primary's slots over the other shards");
        arguments.required("NODE", m_node, kNodeHelp);
        return arguments;
    }

    Result<Plan> makePlan(Session& session, StatePtr& state) override {
        return state->topology->resolve(m_node).and_then([&](const Node* node) {
            state = session.measure(state, {.survey = MeasureOrder::Survey::Full});
            return planDrain(*state, node->id);
        });
    }

    std::string m_node;
};

} // namespace

std::unique_ptr<CliCommand> makePlanDrainCommand() {
    return std::make_unique<PlanDrainCommand>();
}

} // namespace slotscope
