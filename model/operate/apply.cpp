#include "operate/apply.h"

#include "operate/failover.h"
#include "operate/membership.h"
#include "operate/mover.h"
#include "operate/repair.h"
#include "operate/slot_stats.h"
#include "operate/verify.h"
#include "plan/plan_checks.h"
#include "plan/standing.h"

#include <spdlog/spdlog.h>

#include <random>

namespace slotscope {
namespace {

std::string connectionName(const Plan& plan, std::string_view applier) {
    // The random part tells two runs by one user apart.
    std::string name =
        fmt::format("{}{}:{}:{:08x}", kApplierPrefix, plan.id, applier, std::random_device()());
    std::ranges::replace_if(
        name, [](char c) { return c < '!' || c > '~'; }, '_');
    return name;
}

Result<> applySteps(Run& run, const Plan& plan, const Preflight& before) {
    std::vector<NodeRef> involved;
    for (const Node* node : nodesInvolved(plan, *before.state.topology)) {
        involved.push_back(*node);
    }
    run.courier.keepAlive(std::move(involved));
    Mover mover(run, plan, before);
    struct {
        Run& run;
        Mover& mover;
        Result<> operator()(const MoveStep& step) const { return mover.apply(step); }
        Result<> operator()(const FailoverStep& step) const { return applyFailover(run, step); }
        Result<> operator()(const RepairStep& step) const { return applyRepair(run, step); }
        Result<> operator()(const JoinStep& step) const { return applyJoin(run, step); }
        Result<> operator()(const ReplicateStep& step) const { return applyReplicate(run, step); }
        Result<> operator()(const ForgetStep& step) const { return applyForget(run, step); }
        Result<> operator()(const SlotStatsStep& step) const { return applySlotStats(run, step); }
    } const applyStep{run, mover};

    for (int index = 0; index < std::ssize(plan.steps) && !run.cancelled(); ++index) {
        run.progress.step = index;
        // A move heeds the controls itself, once it has closed whatever an earlier run left open.
        if (!std::holds_alternative<MoveStep>(plan.steps[index]) && !run.mayContinue()) {
            break;
        }
        if (run.progress.slotsInPlan == 0) {
            run.progress.fraction = index / static_cast<double>(plan.steps.size());
        }
        spdlog::info("Plan {}: {}", plan.id, describe(plan.steps[index]));
        if (auto applied = std::visit(applyStep, plan.steps[index]); !applied) {
            return applied;
        }
    }
    return {};
}

std::string slotsSoFar(const Progress& progress) {
    return progress.slotsInPlan == 0 ? ""
                                     : fmt::format(" {} of {} moved.", formatCount(progress.moved.size()),
                                                   counted(progress.slotsInPlan, "slot"));
}

Outcome failure(Run& run, const Error& error, Checks checks) {
    if (run.objection) {
        checks.push_back(*run.objection);
    }
    const auto state = run.inspector.lookAgain();
    const SlotSet open = state ? state->topology->openSlots() : SlotSet();
    return {Outcome::Kind::Failed,
            fmt::format("{}{}{} Applying the plan again carries on from here{}.", error.message,
                        slotsSoFar(run.progress),
                        open.empty() ? "" : fmt::format(" Still open: {}.", open.brief()),
                        open.empty() ? "" : "; a repair only closes the open slots"),
            std::move(checks)};
}

Outcome checkAndApply(Run& run, const Plan& plan) {
    run.report("Checking");
    auto before = preflight(run, plan, Sizing::Now);
    if (!before) {
        return {Outcome::Kind::Refused, before.error().message + " Nothing was changed."};
    }
    if (run.controls.cancel && before->evidence.bigKeys && !*before->evidence.bigKeys) {
        return {Outcome::Kind::Cancelled, "Cancelled before anything was changed."};
    }
    if (const auto failed = std::ranges::find_if(before->checks, &Check::failed);
        failed != before->checks.end()) {
        return {Outcome::Kind::Refused,
                fmt::format("Nothing was changed, because the {} check failed: {} {}", failed->name,
                            failed->reason, failed->remedy),
                before->checks};
    }
    const bool doneAlready = isDone(plan, *before->state.topology);
    if (const auto applied = doneAlready ? Result<>() : applySteps(run, plan, *before); !applied) {
        return failure(run, applied.error(), before->checks);
    }
    if (run.cancelled()) {
        if (const auto now = run.inspector.lookAgain();
            now && !(now->topology->openSlots() & plan.slots()).empty()) {
            return failure(run,
                           {Error::Kind::Refused,
                            "Cancelled before the slots that an earlier run left open were finished."},
                           before->checks);
        }
        return {Outcome::Kind::Cancelled,
                fmt::format("Cancelled, with no slot open.{} Applying the plan again finishes it.",
                            slotsSoFar(run.progress)),
                before->checks};
    }
    auto verified = verifyPlan(run, plan);
    if (!verified) {
        return failure(run, verified.error(), before->checks);
    }
    if (plan.evacuation) {
        const auto verdict = run.inspector.lookAgain().and_then(
            [&](const ClusterState& now) { return evacuationVerdict(*plan.evacuation, now); });
        if (!verdict) {
            return {Outcome::Kind::Failed,
                    verdict.error().message + " Mend that, and plan the evacuation again.", before->checks};
        }
        verified->push_back(*verdict);
    }
    run.progress.fraction = 1;
    run.report("Done");
    const std::string moved = run.progress.slotsInPlan > 0 ? slotsSoFar(run.progress) : "";
    return {Outcome::Kind::Done, doneAlready ? "There was nothing left to do." : "Done and verified." + moved,
            before->checks, std::move(*verified)};
}

} // namespace

Result<Checks> reviewPlan(const Network& network, const Plan& plan, const ApplyOptions& options) {
    Courier courier(network, Access::Operate);
    const Controls controls;
    Run run(courier, options, controls, {});
    return preflight(run, plan, Sizing::Deferred).map([](const Preflight& result) { return result.checks; });
}

Outcome applyPlan(const Network& network, const Plan& plan, const ApplyOptions& options,
                  const Controls& controls, const ProgressHandler& onProgress, std::string_view applier) {
    Courier courier(network, Access::Operate, connectionName(plan, applier));
    const TimePoint start = courier.now();
    Run run(courier, options, controls, onProgress);
    Outcome outcome = checkAndApply(run, plan);
    outcome.elapsed = courier.now() - start;
    return outcome;
}

} // namespace slotscope
