#include "app/cli/plan_command.h"
#include "plan/failover_planner.h"

namespace slotscope {
namespace {

class PlanEvacuateCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declarePlan(parent, "evacuate",
                                          "Plan to fail every primary on a host over to a replica elsewhere");
        arguments.required("HOST", m_place, "An address, or a host or zone label");
        return arguments;
    }

    Result<Plan> makePlan(Session& /*session*/, StatePtr& state) override {
        return planEvacuation(*state, m_place);
    }

    std::string m_place;
};

} // namespace

std::unique_ptr<CliCommand> makePlanEvacuateCommand() {
    return std::make_unique<PlanEvacuateCommand>();
}

} // namespace slotscope
