#include "operate/preflight.h"

#include "monitor/measure.h"
#include "operate/probes.h"
#include "plan/plan_checks.h"
#include "plan/standing.h"

namespace slotscope {

Result<Preflight> preflight(Run& run, const Plan& plan) {
    auto state = run.inspector.look();
    if (!state) {
        return passOn(state);
    }
    // Views differ for a moment after any change, which is no reason to refuse.
    if (!state->dissent.empty()) {
        const auto settled =
            run.waitFor([](const ClusterState& now) { return now.dissent.empty() ? "" : "dissent"; }, 2s);
        state = settled ? settled : run.inspector.look({.retryDown = false});
        if (!state) {
            return passOn(state);
        }
    }
    Preflight result{std::move(*state)};
    probeNodes(run.courier, plan, result.state, result.evidence);
    SlotSet moving;
    for (const MoveStep& step : plan.stepsOf<MoveStep>()) {
        moving |= standingOf(step, *result.state.topology).remaining;
    }
    result.state.slots = measureSlots(run.courier, result.state, {.slots = moving});
    result.checks = checkPlan(plan, result.state, result.evidence, run.options);
    return result;
}

} // namespace slotscope
