#include "app/cli/plan_command.h"

namespace slotscope {
namespace {

class PlanRepairCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        return declarePlan(parent, "repair", "Plan to mend open slots, ownerless slots and stray keys");
    }

    Result<Plan> makePlan(Session& session, StatePtr& state) override {
        return session.findRepair().map([&](Plan plan) {
            state = session.measure(state, {.slots = plan.slots(), .survey = MeasureOrder::Survey::Rough});
            return plan;
        });
    }
};

} // namespace

std::unique_ptr<CliCommand> makePlanRepairCommand() {
    return std::make_unique<PlanRepairCommand>();
}

} // namespace slotscope
