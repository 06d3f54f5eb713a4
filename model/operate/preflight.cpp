#include "operate/preflight.h"

#include "cluster/command_kind.h"
#include "monitor/measure.h"
#include "operate/examine.h"
#include "operate/probes.h"
#include "operate/set_slots.h"
#include "operate/throttle.h"
#include "plan/move_cost.h"
#include "plan/move_method.h"
#include "plan/plan_checks.h"
#include "plan/provider.h"

namespace slotscope {
namespace {

Result<ClusterState> settledState(Run& run) {
    auto state = run.inspector.look({.rates = true});
    // Views differ for a moment after any change, which is no reason to refuse.
    if (state && !state->dissent.empty()) {
        std::ignore =
            run.waitFor([](const ClusterState& now) { return now.dissent.empty() ? "" : "dissent"; }, 2s);
        state = run.inspector.look({.rates = true, .retryDown = false});
    }
    return state;
}

std::vector<MoveStanding> pendingMoves(const Plan& plan, const ClusterState& state) {
    std::vector<MoveStanding> moves;
    for (const MoveStep& step : plan.stepsOf<MoveStep>()) {
        MoveStanding standing = standingOf(step, *state.topology);
        if (standing.pending() && state.statusOf(standing.source->id).info() != nullptr &&
            state.statusOf(standing.target->id).info() != nullptr) {
            moves.push_back(std::move(standing));
        }
    }
    return moves;
}

/// For each source, the slots whose keys go by MIGRATE.
std::map<const Node*, SlotSet> classicWork(const Run& run, const Plan& plan, const Preflight& facts) {
    std::map<const Node*, SlotSet> work;
    for (const MoveStanding& move : pendingMoves(plan, facts.state)) {
        const MoveMethod method =
            chooseMethod(facts.state, *move.source, *move.target, facts.evidence, run.options);
        if (const SlotSet slots = classicSlots(move, method); !slots.empty()) {
            work[move.source] |= slots;
        }
    }
    return work;
}

/// Rates take a pause to measure, so they are only where replicas have ever been read from.
bool replicasMayServeReads(const Run& run, const Plan& plan, const Preflight& facts) {
    return std::ranges::any_of(classicWork(run, plan, facts), [&](const auto& entry) {
        return std::ranges::any_of(facts.state.topology->replicasOf(*entry.first), [&](const Node* replica) {
            const Info* info = facts.state.statusOf(replica->id).info();
            return info != nullptr && hasServedReads(*info);
        });
    });
}

/// A slot's share of the keys says little of its bytes, which matters only if the sources could overfill a
/// target.
MeasureOrder figuresNeeded(const Plan& plan, const ClusterState& state) {
    MeasureOrder order{.slots = {}};
    std::map<const Node*, double> worstCase;
    for (const MoveStanding& move : pendingMoves(plan, state)) {
        order.slots |= move.remaining;
        const double worst = worstCase[move.target] +=
            state.statusOf(move.source->id).info()->keyMemory().value_or(0);
        if (const Figure room = roomOn(*state.statusOf(move.target->id).info()); room && worst > *room) {
            order.survey = MeasureOrder::Survey::Full;
        }
    }
    return order;
}

void sizeKeys(Run& run, const Plan& plan, Preflight& facts) {
    // An importer whose source has failed over is CLUSTERDOWN until it is told, and would size none of its
    // own keys.
    for (const MoveStanding& move : pendingMoves(plan, facts.state)) {
        std::ignore = correctOwner(run, facts.state, *move.target, *move.source);
    }
    Result<> sized;
    for (const auto& [source, slots] : classicWork(run, plan, facts)) {
        run.report("Sizing the keys on " + source->name());
        // A few keys are sized in less time than it takes to find out whether the node is busy.
        const bool busy = facts.state.slots.keys.sum(slots) > 20'000 &&
                          mayBeBusy(facts.state.statusOf(source->id).figure("instantaneous_ops_per_sec"));
        const double share = busy ? spareTimeShare(run.courier, {*source}) : 1;
        sized =
            sized ? facts.sizes.measure(run.courier, facts.state, *source, slots, share, run.controls.cancel)
                  : sized;
    }
    facts.evidence.bigKeys = sized.map([&] { return facts.sizes.biggest(); });
}

Result<Preflight> gatherFacts(Run& run, const Plan& plan, Sizing sizing) {
    auto state = settledState(run);
    if (!state) {
        return passOn(state);
    }
    Preflight facts{std::move(*state)};
    // A managed service would only count the trials below as errors.
    if (isDone(plan, *facts.state.topology) || providerAdvice(facts.state, plan)) {
        facts.checks = checkPlan(plan, facts.state, facts.evidence, run.options);
        return facts;
    }
    examineNewNodes(run.courier, plan, facts.state, facts.evidence);
    examineCandidates(run.courier, plan, facts.state, facts.evidence);
    const Sightings sightings = probeNodes(run.courier, plan, facts.state, facts.evidence);
    if (sightings.otherTool || !plan.stepsOf<RepairStep>().empty() ||
        replicasMayServeReads(run, plan, facts)) {
        state = run.inspector.observe();
        if (!state) {
            return passOn(state);
        }
        facts.state = std::move(*state);
    }
    for (const auto& [id, jobs] : sightings.runningJobs) {
        if (const int index = facts.state.topology->indexOf(id); index >= 0) {
            facts.state.statuses[index].runningJobs = jobs;
        }
    }
    if (facts.state.move && sightings.runningJobs.empty()) {
        facts.evidence.rivals.push_back(
            fmt::format("Another tool is moving slots: {}.", facts.state.move->progress()));
    }
    facts.state.slots = measureSlots(run.courier, facts.state, figuresNeeded(plan, facts.state));
    if (facts.evidence.rivals.empty() && facts.evidence.deniedCommands.empty()) {
        probeLinks(run.courier, facts.state, pendingMoves(plan, facts.state), facts.evidence);
    }
    facts.checks = checkPlan(plan, facts.state, facts.evidence, run.options);
    if (sizing == Sizing::Now && allPass(facts.checks)) {
        sizeKeys(run, plan, facts);
        facts.checks = checkPlan(plan, facts.state, facts.evidence, run.options);
    }
    return facts;
}

} // namespace

Result<Preflight> preflight(Run& run, const Plan& plan, Sizing sizing) {
    constexpr int mostTries = 3;
    auto facts = gatherFacts(run, plan, sizing);
    // A job that outlived an earlier run may hand its slots over between two readings, which then do not fit
    // together.
    for (int tries = 1;
         facts && !allPass(facts->checks) && facts->evidence.rivals.empty() && tries < mostTries; ++tries) {
        const auto now = run.inspector.lookAgain();
        if (!now || std::ranges::equal(now->nodes(), facts->state.nodes(), {}, &Node::slots, &Node::slots)) {
            break;
        }
        facts = gatherFacts(run, plan, sizing);
    }
    return facts;
}

} // namespace slotscope
