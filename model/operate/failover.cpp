#include "operate/failover.h"

#include "operate/agreement.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

/// Voters ignore a candidate that they do not know as the primary's replica.
std::string unknownToVoters(const FailoverStep& step, const ClusterState& state,
                            const std::vector<NodesView>& views) {
    for (const NodesView& view : views) {
        const Node* voter = state.topology->find(view.self);
        const Node* candidate = view.find(step.replica.id);
        if (voter != nullptr && !voter->slots.empty() &&
            (candidate == nullptr || candidate->primaryId != step.primary.id)) {
            return fmt::format("{} does not know {} as a replica of {}.", voter->name(), step.replica.name(),
                               step.primary.name());
        }
    }
    return {};
}

std::string rolesUnsettled(const FailoverStep& step, const ClusterState& state,
                           const std::vector<NodesView>& views) {
    for (const NodesView& view : views) {
        const Node* viewer = state.topology->find(view.self);
        for (const Node& line : view.nodes) {
            const bool stale = line.id == step.replica.id   ? !line.isPrimary()
                               : line.id == step.primary.id ? line.primaryId != step.replica.id
                                                            : line.primaryId == step.primary.id;
            if (stale && viewer != nullptr && state.statusOf(line.id).up()) {
                return fmt::format("{} has not heard of the new role of {}.", viewer->name(), line.name());
            }
        }
    }
    return mapDisagreement(state);
}

} // namespace

Result<> applyFailover(Run& run, const FailoverStep& step) {
    run.report("Checking that the primaries know " + step.replica.name());
    auto state = awaitSafeEpochs(run);
    if (state && !isDone(step, *state->topology)) {
        state = run.waitFor(
            [&](const ClusterState& now) { return unknownToVoters(step, now, run.inspector.views()); }, 20s);
        if (!state || !run.mayContinue()) {
            return state.map([](const ClusterState&) {});
        }
        run.report("Promoting " + step.replica.name());
        const NodeRef replica = *state->topology->find(step.replica.id);
        if (const auto started = withoutErrors(run.courier.ask({replica, {{"CLUSTER", "FAILOVER"}}}), replica,
                                               "CLUSTER FAILOVER");
            !started) {
            return passOn(started);
        }
        // OK means only that it has begun. The servers give up after five seconds, with just a line in their
        // log.
        state = run.waitFor(
            [&](const ClusterState& now) {
                return isDone(step, *now.topology)
                           ? ""
                           : replica.name() + " is still a replica, and its log says why.";
            },
            12s);
    }
    if (!state) {
        return passOn(state);
    }
    run.report("Waiting until every node agrees");
    return run
        .waitFor([&](const ClusterState& now) { return rolesUnsettled(step, now, run.inspector.views()); },
                 60s, {.replicaViews = true, .retryDown = false})
        .map([](const ClusterState&) {});
}

} // namespace slotscope
