#include "app/cli/plan_command.h"
#include "plan/failover_planner.h"

namespace slotscope {
namespace {

class PlanFailoverCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declarePlan(parent, "failover", "Plan to make a replica its shard's primary");
        arguments.required("REPLICA", m_replica, "An id, the start of one, or host:port");
        return arguments;
    }

    Result<Plan> makePlan(Session& /*session*/, StatePtr& state) override {
        return state->topology->resolve(m_replica).and_then(
            [&](const Node* replica) { return planFailover(*state, replica->id); });
    }

    std::string m_replica;
};

} // namespace

std::unique_ptr<CliCommand> makePlanFailoverCommand() {
    return std::make_unique<PlanFailoverCommand>();
}

} // namespace slotscope
