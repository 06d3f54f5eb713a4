#include "app/cli/plan_command.h"
#include "plan/move_planner.h"

namespace slotscope {
namespace {

class PlanMoveCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declarePlan(parent, "move", "Plan to move slots to one shard");
        arguments.required("--slots", m_slotsText, "Slots and ranges, as in 0-1999,3000");
        arguments.required("--to", m_to,
                           "The primary that takes them: an id, the start of one, or host:port");
        return arguments;
    }

    Result<> prepare() override {
        return SlotSet::parse(m_slotsText).map([this](SlotSet slots) { m_slots = std::move(slots); });
    }

    Result<Plan> makePlan(Session& session, StatePtr& state) override {
        const auto target = state->topology->resolve(m_to);
        if (!target) {
            return passOn(target);
        }
        state = session.measure(state, {.slots = m_slots, .survey = MeasureOrder::Survey::Rough});
        return planMove(*state, m_slots, (*target)->id);
    }

    std::string m_slotsText;
    SlotSet m_slots;
    std::string m_to;
};

} // namespace

std::unique_ptr<CliCommand> makePlanMoveCommand() {
    return std::make_unique<PlanMoveCommand>();
}

} // namespace slotscope
