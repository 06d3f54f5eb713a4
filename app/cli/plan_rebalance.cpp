#include "app/cli/plan_command.h"
#include "plan/rebalance_planner.h"

namespace slotscope {
namespace {

class PlanRebalanceCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declarePlan(parent, "rebalance", "Plan to even out the shards, empty primaries included");
        arguments.option("--by", m_by, "What to even out", {kBalanceByNames.begin(), kBalanceByNames.end()});
        declareSampling(arguments, m_sampleSeconds);
        return arguments;
    }

    Result<Plan> makePlan(Session& session, StatePtr& state) override {
        const auto by =
            static_cast<BalanceBy>(std::ranges::find(kBalanceByNames, m_by) - kBalanceByNames.begin());
        const auto measured = measureEverything(
            session, state, by == BalanceBy::Load ? std::optional(m_sampleSeconds) : std::nullopt);
        if (measured && by == BalanceBy::Load && !(*measured)->slots.traffic.available()) {
            return refuse("These servers do not count traffic per slot: add --sample-traffic SECONDS to "
                          "sample it with MONITOR.");
        }
        return measured.and_then([&](const StatePtr& fresh) { return planRebalance(*(state = fresh), by); });
    }

    std::string m_by = "memory";
    double m_sampleSeconds = 0;
};

} // namespace

std::unique_ptr<CliCommand> makePlanRebalanceCommand() {
    return std::make_unique<PlanRebalanceCommand>();
}

} // namespace slotscope
