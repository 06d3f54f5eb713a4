#include "plan/plan_checks.h"

#include "cluster/text.h"
#include "plan/check_kinds.h"
#include "plan/failover_checks.h"
#include "plan/membership_checks.h"
#include "plan/move_checks.h"
#include "plan/provider.h"
#include "plan/repair_checks.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

void checkBystanders(CheckList& list, const Plan& plan) {
    const auto replaced = plan.stepsOf<FailoverStep>();
    const auto removed = plan.stepsOf<ForgetStep>();
    for (const Node& node : list.state.nodes()) {
        const bool expected =
            std::ranges::count(replaced, node.id, [](const FailoverStep& step) { return step.primary.id; }) >
                0 ||
            std::ranges::count(removed, node.id, [](const ForgetStep& step) { return step.node.id; }) > 0;
        if (!expected && list.state.statusOf(node.id).reach == NodeStatus::Reach::Down) {
            list.warn(checks::kNodesUp,
                      fmt::format("{} is down, though the plan does not need it.", node.name()));
        }
    }
}

void checkAgreement(CheckList& list, const Plan& plan) {
    list.run(checks::kViewsAgree);
    for (const auto& [id, slots] : list.state.dissent) {
        // An interrupted move leaves its open slots in dispute, and finishing it settles that.
        const SlotSet disputed = slots - list.state.topology->openSlots() - slotsToRepair(plan);
        if (const Node& node = *list.state.topology->find(id); node.isPrimary() && !disputed.empty()) {
            list.fail(checks::kViewsAgree,
                      fmt::format("{} sees another owner for {}.", node.name(), disputed.brief()),
                      "Wait for the nodes to agree; if they do not, look for a broken link between them.");
        }
    }
}

void checkAccess(CheckList& list) {
    list.run(checks::kNoOtherMove);
    for (const std::string& rival : list.evidence.rivals) {
        list.fail(checks::kNoOtherMove, rival, "Wait until it has finished.");
    }
    list.run(checks::kPermissions);
    for (const auto& [node, commands] : list.evidence.deniedCommands) {
        std::string grants;
        for (const std::string& command : commands) {
            std::string grant = lowerCase(command);
            std::ranges::replace(grant, ' ', '|');
            grants += " +" + grant;
        }
        list.fail(checks::kPermissions, fmt::format("{} will not run {}.", node, fmt::join(commands, ", ")),
                  fmt::format("Grant the user ~*{} on every node. Where a command is renamed, or blocked by "
                              "a managed service, use its own tools.",
                              grants));
    }
}

} // namespace

void requireReadableKeys(CheckList& list, const NodeRef& node, const ServerVersion& to,
                         const ServerVersion& from, std::string remedy) {
    list.run(checks::kTargetVersion);
    if (!to.takesKeysFrom(from)) {
        list.fail(checks::kTargetVersion,
                  fmt::format("{} runs {}, which cannot be relied on to read keys from {}.", node.name(),
                              to.toString(), from.toString()),
                  std::move(remedy));
    }
}

bool requireUp(CheckList& list, const Node& node) {
    const NodeStatus& status = list.state.statusOf(node.id);
    if (status.info() == nullptr || status.figure("loading") == 1) {
        const bool loading = status.info() != nullptr;
        list.fail(checks::kNodesUp,
                  loading       ? node.name() + " is still loading its data."
                  : status.up() ? node.name() + ": " + status.problem
                                : status.problem,
                  "Bring the node back, or plan again without it.");
        return false;
    }
    return true;
}

Checks checkPlan(const Plan& plan, const ClusterState& state, const Evidence& evidence,
                 const ApplyOptions& options) {
    CheckList list(state, evidence, options);
    list.run(checks::kPlanFits);
    if (isDone(plan, *state.topology)) {
        return list.finish();
    }
    if (const auto advice = providerAdvice(state, plan)) {
        list.fail(checks::kManaged,
                  advice->provider + " makes such changes itself, and blocks the commands for them.",
                  advice->note);
        Checks checks = list.finish();
        checks.back().command = advice->command;
        return checks;
    }
    list.run(checks::kNodesUp);
    if (!plan.forcesFailover()) {
        checkAgreement(list, plan);
    }
    checkAccess(list);
    checkMoves(list, plan);
    for (const FailoverStep& step : plan.stepsOf<FailoverStep>()) {
        checkFailover(list, step);
    }
    checkRepairs(list, plan);
    checkMembership(list, plan);
    checkBystanders(list, plan);
    return list.finish();
}

bool allPass(const Checks& checks) {
    return std::ranges::none_of(checks, &Check::failed);
}

Result<> validateAccepted(const std::set<std::string>& names) {
    std::set<std::string_view> acceptable;
    for (const CheckKind& kind : checks::kAll) {
        if (kind.acceptable) {
            acceptable.insert(kind.name);
        }
    }
    for (const std::string& name : names) {
        if (!acceptable.contains(name)) {
            return badInput("\"{}\" is not a check that can be accepted; these are: {}.", printable(name),
                            fmt::join(acceptable, ", "));
        }
    }
    return {};
}

} // namespace slotscope
