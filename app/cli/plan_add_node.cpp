#include "app/cli/plan_command.h"
#include "plan/membership_planner.h"
#include "plan/provider.h"

namespace slotscope {
namespace {

class PlanAddNodeCommand : public PlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declarePlan(parent, "add-node", "Plan to add empty nodes, as new shards or as replicas");
        arguments.required("HOST:PORT", m_addresses, "The new node; separate several with commas");
        arguments.option("--replica-of", m_primary, "Add them as replicas of this node's shard");
        arguments.number("--replicas", m_growth.replicasEach, 0, 16,
                         "Form new shards with this many replicas each");
        return arguments;
    }

    Result<> prepare() override {
        return m_primary.empty() || m_growth.replicasEach == 0
                   ? Result<>()
                   : badInput("Give either --replica-of or --replicas, not both.");
    }

    Result<Plan> makePlan(Session& session, StatePtr& state) override {
        if (const auto advice = providerGrowthAdvice(*state, m_primary.empty() ? 1 : 0)) {
            return refuse("{} adds its own nodes. {}\n{}", advice->provider, advice->note, advice->command);
        }
        if (!m_primary.empty()) {
            const auto primary = state->topology->resolve(m_primary);
            if (!primary) {
                return passOn(primary);
            }
            m_growth.replicaOf = (*primary)->id;
        }
        return session.examine(m_addresses).and_then([&](std::vector<Newcomer> nodes) {
            m_growth.nodes = std::move(nodes);
            return planGrowth(*state, m_growth);
        });
    }

    std::string m_addresses;
    std::string m_primary;
    Growth m_growth;
};

} // namespace

std::unique_ptr<CliCommand> makePlanAddNodeCommand() {
    return std::make_unique<PlanAddNodeCommand>();
}

} // namespace slotscope
