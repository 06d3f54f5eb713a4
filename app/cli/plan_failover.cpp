#include "app/cli/plan_command.h"
#include "plan/failover_planner.h"

namespace slotscope {
namespace {

using Mode = FailoverStep::Mode;

class PlanFailoverCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declarePlan(parent, "failover", "Plan to make a replica its shard's primary");
        arguments.required("REPLICA", m_replica, kNodeHelp);
        arguments.flag("--force", m_force, std::string(failoverRisk(Mode::Force)));
        arguments.flag("--takeover", m_takeover, std::string(failoverRisk(Mode::Takeover)), "--force");
        return arguments;
    }

    Result<Plan> makePlan(Session& /*session*/, StatePtr& state) override {
        const Mode mode = m_takeover ? Mode::Takeover : m_force ? Mode::Force : Mode::Planned;
        return state->topology->resolve(m_replica).and_then(
            [&](const Node* replica) { return planFailover(*state, replica->id, mode); });
    }

    std::string m_replica;
    bool m_force = false;
    bool m_takeover = false;
};

} // namespace

std::unique_ptr<CliCommand> makePlanFailoverCommand() {
    return std::make_unique<PlanFailoverCommand>();
}

} // namespace slotscope
