#include "app/cli/plan_command.h"
#include "plan/membership_planner.h"

namespace slotscope {
namespace {

class PlanReplicateCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declarePlan(parent, "replicate",
                                          "Plan to attach a replica, or an empty primary, to another shard");
        arguments.required("REPLICA", m_replica, kNodeHelp);
        arguments.required("--of", m_primary, "Its new primary");
        return arguments;
    }

    Result<Plan> makePlan(Session& /*session*/, StatePtr& state) override {
        return state->topology->resolve(m_replica).and_then([&](const Node* replica) {
            return state->topology->resolve(m_primary).and_then(
                [&](const Node* primary) { return planReplicate(*state, replica->id, primary->id); });
        });
    }

    std::string m_replica;
    std::string m_primary;
};

} // namespace

std::unique_ptr<CliCommand> makePlanReplicateCommand() {
    return std::make_unique<PlanReplicateCommand>();
}

} // namespace slotscope
