#include "app/cli/plan_command.h"
#include "plan/slot_stats_planner.h"

namespace slotscope {
namespace {

class PlanSlotStatsCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        return declarePlan(parent, "slot-stats", "Plan to have the servers count traffic per slot");
    }

    Result<Plan> makePlan(Session& /*session*/, StatePtr& state) override { return planSlotStats(*state); }
};

} // namespace

std::unique_ptr<CliCommand> makePlanSlotStatsCommand() {
    return std::make_unique<PlanSlotStatsCommand>();
}

} // namespace slotscope
