#include "operate/verify.h"

#include "cluster/placement.h"
#include "monitor/measure.h"
#include "operate/agreement.h"
#include "plan/loss.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

std::string unfinishedStep(const Plan& plan, const ClusterState& state) {
    const auto step =
        std::ranges::find_if_not(plan.steps, [&](const Step& s) { return mapShowsDone(s, *state.topology); });
    return step == plan.steps.end()
               ? ""
               : fmt::format("the cluster does not show this step as done: {}.", describe(*step));
}

std::string keysLeftBehind(Courier& courier, const Plan& plan, const ClusterState& state) {
    std::map<const Node*, SlotSet> given;
    for (const MoveStep& step : plan.stepsOf<MoveStep>()) {
        // A source that gave up its last slot now belongs to another shard.
        if (const Node* source = step.source.primaryIn(*state.topology);
            source != nullptr && step.source.includes(source->id)) {
            given[source] |= step.slots - source->slots;
        }
    }
    for (const RepairStep& step : plan.stepsOf<RepairStep>()) {
        for (const ShardRef& shard : step.holders) {
            if (const Node* holder = shard.primaryIn(*state.topology)) {
                given[holder] |= step.slots - holder->slots;
            }
        }
    }
    for (const auto& [source, slots] : given) {
        if (!state.statusOf(source->id).up()) {
            continue;
        }
        const auto counts = countKeys(courier, state, *source, slots);
        if (!counts) {
            return counts.error().message;
        }
        if (!counts->empty()) {
            const auto [slot, keys] = *counts->begin();
            return fmt::format("{} still holds {} of slot {}.", source->name(), counted(keys, "key"), slot);
        }
    }
    return {};
}

} // namespace

Result<std::vector<std::string>> verifyPlan(Run& run, const Plan& plan) {
    run.report("Verifying");
    const auto obstacle = [&](const ClusterState& now) {
        std::string amiss = unfinishedStep(plan, now);
        const bool rolesChange =
            !plan.stepsOf<ReplicateStep>().empty() || !plan.stepsOf<FailoverStep>().empty();
        amiss = !amiss.empty() ? amiss
                : rolesChange  ? roleDisagreement(now, run.inspector.views())
                               : mapDisagreement(now);
        return amiss.empty() ? keysLeftBehind(run.courier, plan, now) : amiss;
    };
    const auto state = run.waitFor(obstacle, 45s, {.replicaViews = true, .retryDown = false});
    if (!state) {
        return passOn(state);
    }
    const auto answering = std::ranges::count_if(run.inspector.views(), [&](const NodesView& view) {
        return state->topology->find(view.self) != nullptr;
    });
    std::vector<std::string> verified{
        answering == std::ssize(state->nodes())
            ? fmt::format("All {} agree on the slot map.", counted(answering, "node"))
            : fmt::format("The {} of {} nodes that answer agree on the slot map.", answering,
                          state->nodes().size())};
    if (state->topology->openSlots().empty()) {
        verified.emplace_back("No slot is open.");
    }
    if (!plan.slots().empty() || !plan.stepsOf<RepairStep>().empty()) {
        verified.emplace_back("No key is left behind on a source.");
    }
    for (const FailoverStep& step : plan.stepsOf<FailoverStep>()) {
        verified.push_back(
            fmt::format("{} is the primary, with {}.", step.replica.name(),
                        counted(state->topology->find(step.replica.id)->slots.size(), "slot")));
    }
    for (const JoinStep& step : plan.stepsOf<JoinStep>()) {
        verified.push_back(fmt::format("Every node knows {}.", step.node.name()));
    }
    for (const ReplicateStep& step : plan.stepsOf<ReplicateStep>()) {
        verified.push_back(fmt::format("{} has synced from {}.", step.node.name(),
                                       step.shard.primaryIn(*state->topology)->name()));
    }
    for (const ForgetStep& step : plan.stepsOf<ForgetStep>()) {
        verified.push_back(fmt::format("No answering node knows {} any more.", step.node.name()));
    }
    verified.insert(verified.end(), run.measured.begin(), run.measured.end());
    return verified;
}

Result<std::string> evacuationVerdict(const Evacuation& evacuation, const ClusterState& state) {
    // Nodes may have been started there since the plan was made.
    std::vector<const Node*> nodes = nodesAt(state, evacuation.place).value_or(std::vector<const Node*>());
    for (const NodeId& id : evacuation.nodes) {
        if (const Node* node = state.topology->find(id);
            node != nullptr && std::ranges::count(nodes, node) == 0) {
            nodes.push_back(node);
        }
    }
    const Loss loss = lossOf(state, nodes);
    if (!loss.harmless()) {
        return refuse("{} is not safe to stop. {}", evacuation.place, loss.summary());
    }
    return fmt::format("{} is safe to stop. {}", evacuation.place, loss.summary());
}

} // namespace slotscope
