#include "app/cli/plan_command.h"
#include "plan/failover_planner.h"
#include "store/plan_file.h"

namespace slotscope {
namespace {

class PlanRestoreCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declarePlan(
            parent, "restore", "Plan to bring back the primaries that an evacuation or a failover replaced");
        arguments.required("EVACUATION_PLAN", m_earlierPath, "The plan that replaced them");
        return arguments;
    }

    Result<> prepare() override {
        return loadPlan(m_earlierPath).map([this](Plan plan) { m_earlier = std::move(plan); });
    }

    Result<Plan> makePlan(Session& /*session*/, StatePtr& state) override {
        return planRestore(*state, m_earlier);
    }

    std::string m_earlierPath;
    Plan m_earlier;
};

} // namespace

std::unique_ptr<CliCommand> makePlanRestoreCommand() {
    return std::make_unique<PlanRestoreCommand>();
}

} // namespace slotscope
