#include "operate/failover.h"

#include "cluster/figures.h"
#include "operate/agreement.h"
#include "operate/election_wait.h"
#include "operate/membership.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

using Mode = FailoverStep::Mode;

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

/// A request or a vote is dropped while its sender has yet to dial a restarted node again, and is not
/// repeated.
std::string justStarted(const FailoverStep& step, const ClusterState& state) {
    // Uptime is in whole seconds of the clock, so this is over one.
    constexpr double settledSeconds = 2;
    for (const Node& node : state.nodes()) {
        const Figure uptime = state.statusOf(node.id).figure("uptime_in_seconds");
        if ((node.id == step.replica.id || !node.slots.empty()) && uptime && *uptime < settledSeconds) {
            return node.name() + " has only just started.";
        }
    }
    return {};
}

/// Writes stay paused while the replica catches up, so it should have nearly done so first.
Result<ClusterState> awaitCaughtUp(Run& run, const FailoverStep& step) {
    Figure written;
    const auto behind = [&](const ClusterState& state) {
        written = written ? written : state.statusOf(step.primary.id).figure("master_repl_offset");
        const Node* replica = state.topology->find(step.replica.id);
        const bool online =
            replica != nullptr && replicaLink(state, *replica).state == ReplicaLink::State::Online;
        if (!online || !written || state.statusOf(replica->id).figure("slave_repl_offset") < written) {
            return fmt::format("{} has not caught up with {}.", step.replica.name(), step.primary.name());
        }
        const std::string starting = justStarted(step, state);
        return starting.empty() ? unknownToVoters(step, state, run.inspector.views()) : starting;
    };
    return run.waitFor(behind, 30s);
}

Result<ClusterState> prepare(Run& run, const FailoverStep& step) {
    if (const auto synced = step.awaitSync ? awaitSync(run, step.replica) : Result<>(); !synced) {
        return passOn(synced);
    }
    auto state = run.inspector.lookAgain();
    if (const Duration wait = state ? electionWait(run.courier, *state, step) : Duration::zero();
        wait > Duration::zero()) {
        const TimePoint end = run.courier.now() + wait;
        while (run.courier.now() < end && run.mayContinue()) {
            run.progress.timeLeft = end - run.courier.now();
            run.report("Waiting until the servers will vote again");
            run.courier.pause(100ms);
        }
        run.progress.timeLeft.reset();
    }
    // Where the primary is lost, getting a new one comes before a tidy cluster.
    if (!state || step.mode != Mode::Planned || !run.mayContinue()) {
        return state;
    }
    run.report("Checking that " + step.replica.name() + " has caught up");
    return awaitSafeEpochs(run).and_then([&](const ClusterState&) { return awaitCaughtUp(run, step); });
}

/// Returns how long it was until `watched` had the role, which bounds the pause of writes.
Result<Duration> promote(Run& run, const FailoverStep& step, const NodeRef& replica, const NodeRef& watched) {
    // The servers give up after five seconds, with just a line in their log.
    constexpr Duration patience = 12s;
    Command command{"CLUSTER", "FAILOVER"};
    if (step.mode != Mode::Planned) {
        command.emplace_back(step.mode == Mode::Force ? "FORCE" : "TAKEOVER");
    }
    const TimePoint start = run.courier.now();
    if (const auto started =
            withoutErrors(run.courier.ask({replica, {command}}), replica, "CLUSTER FAILOVER");
        !started) {
        return passOn(started);
    }
    // OK means only that it has begun. The last look comes after the patience has run out, even in a sleep.
    for (bool last = false; !last;) {
        last = run.courier.now() - start >= patience;
        const auto replies = run.courier.ask({watched, {{"INFO", "replication"}}});
        if (replies &&
            Info(replies->front().text).field("role") == (watched == replica ? "master" : "slave")) {
            return run.courier.now() - start;
        }
        run.courier.pause(std::clamp<Duration>((run.courier.now() - start) / 20, 1ms, 100ms));
    }
    return refuse("{} is still a replica after {}, and its log says why. Nothing was forced.", replica.name(),
                  formatDuration(patience));
}

} // namespace

Result<> applyFailover(Run& run, const FailoverStep& step) {
    auto state = run.inspector.lookAgain();
    if (state && !isDone(step, *state->topology)) {
        state = prepare(run, step);
        if (!state || !run.mayContinue()) {
            return state.map([](const ClusterState&) {});
        }
        const Node* replica = state->topology->find(step.replica.id);
        const Node* primary = replica != nullptr ? state->topology->primaryOf(*replica) : nullptr;
        if (primary == nullptr || (primary != replica && primary->id != step.primary.id)) {
            return refuse("{} is no longer a replica of {}.", step.replica.name(), step.primary.name());
        }
        run.report("Promoting " + replica->name());
        const auto took = primary == replica ? Duration::zero()
                                             : promote(run, step, *replica,
                                                       step.mode == Mode::Planned ? *primary : *replica);
        if (!took) {
            return passOn(took);
        }
        if (step.mode == Mode::Planned && primary != replica) {
            run.measured.push_back(fmt::format("Writes to the shard of {} paused for at most {}.",
                                               replica->name(), formatDuration(*took)));
        }
    }
    run.report("Waiting until every node agrees");
    const auto unsettled = [&](const ClusterState& now) {
        const Node* former = now.topology->find(step.primary.id);
        const bool steppedDown = former == nullptr || !now.statusOf(former->id).up() || former->isReplica();
        if (!isDone(step, *now.topology) || !steppedDown) {
            return fmt::format("{} has not taken the place of {}.", step.replica.name(), step.primary.name());
        }
        return roleDisagreement(now, run.inspector.views());
    };
    return run.waitFor(unsettled, 60s, {.replicaViews = true, .retryDown = false})
        .map([](const ClusterState&) {});
}

} // namespace slotscope
