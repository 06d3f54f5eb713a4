#include "app/cli/plan_command.h"
#include "plan/placement_planner.h"

namespace slotscope {
namespace {

class PlanPlacementCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        return declarePlan(parent, "placement", "Plan to give every shard a replica on another host");
    }

    Result<Plan> makePlan(Session& /*session*/, StatePtr& state) override { return planPlacement(*state); }
};

} // namespace

std::unique_ptr<CliCommand> makePlanPlacementCommand() {
    return std::make_unique<PlanPlacementCommand>();
}

} // namespace slotscope
