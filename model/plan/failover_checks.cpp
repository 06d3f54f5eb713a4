#include "plan/failover_checks.h"

#include "cluster/figures.h"
#include "cluster/plausible_time.h"
#include "cluster/text.h"
#include "plan/check_kinds.h"
#include "plan/failover_planner.h"
#include "plan/move_cost.h"
#include "plan/plan_checks.h"
#include "plan/replica_choice.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

using Mode = FailoverStep::Mode;

void checkReplication(CheckList& list, const FailoverStep& step, const Node& replica, const Node& primary) {
    list.run(checks::kReplicaReady);
    const ReplicaLink link = replicaLink(list.state, replica);
    if (link.state == ReplicaLink::State::Online) {
        return;
    }
    const std::string reason =
        link.state == ReplicaLink::State::Syncing
            ? fmt::format("{} is still syncing from {}.", replica.name(), primary.name())
            : fmt::format("{} has no link to {}, so it may lack data.", replica.name(), primary.name());
    if (step.awaitSync) {
        list.warn(checks::kReplicaReady, reason, "The plan waits for it.");
    } else {
        list.fail(checks::kReplicaReady, reason, "Wait until it is in sync, or pick another replica.");
    }
}

void checkUnreplicatedData(CheckList& list, const FailoverStep& step, const Node& replica,
                           const Node& primary) {
    const Info& info = *list.state.statusOf(replica.id).info();
    const Figure silence = info.number("master_link_down_since_seconds");
    if (!hasSynced(info) || info.number("loading") == 1) {
        list.fail(checks::kDataLoss,
                  fmt::format("{} has never finished a sync, so the shard would lose all its keys.",
                              replica.name()),
                  "Bring the primary back, or pick another replica.");
        return;
    }
    // A replica that was attached to this shard and never got through still holds its former shard's keys.
    const auto own = list.evidence.keysInShard.find(replica.id);
    const bool anyHasKeys =
        std::ranges::any_of(list.state.topology->replicasOf(primary), [&](const Node* other) {
            const Info* theirs = list.state.statusOf(other->id).info();
            return theirs != nullptr && theirs->keys() > 0;
        });
    if (own != list.evidence.keysInShard.end() && own->second == 0 && anyHasKeys) {
        list.fail(
            checks::kDataLoss,
            fmt::format("{} holds no key of this shard, so the shard would lose them all.", replica.name()),
            "Bring the primary back, or pick another replica.");
        return;
    }
    list.warn(checks::kDataLoss,
              fmt::format("{} holds {} keys{}. Whatever {} accepted and did not send it is lost.",
                          replica.name(), formatCount(info.keys()),
                          silence >= 0 ? fmt::format(", and its link has been down for {}",
                                                     formatDuration(plausibleDuration(silence)))
                                       : "",
                          primary.name()),
              list.state.statusOf(primary.id).up() && step.mode == Mode::Force
                  ? "The primary answers, so a planned failover would lose nothing."
                  : "");
}

void checkSettings(CheckList& list, const Node& replica, const Node& primary) {
    list.run(checks::kReplicaRoom);
    const Info& candidate = *list.state.statusOf(replica.id).info();
    const Info* current = list.state.statusOf(primary.id).info();
    if (tooSmallToLead(candidate, current, candidate.limitedMemory())) {
        list.fail(
            checks::kReplicaRoom,
            fmt::format(
                "{} holds {} but its maxmemory is {}: as the primary it would evict keys or refuse writes.",
                replica.name(), formatBytes(candidate.limitedMemory()), formatBytes(candidate.maxMemory())),
            "Raise its maxmemory first.");
        return;
    }
    if (current == nullptr) {
        return;
    }
    list.run(checks::kWeakerReplica);
    const auto differs = [&](bool weaker, const std::string& what) {
        if (weaker) {
            list.fail(checks::kWeakerReplica, fmt::format("{} has {}.", replica.name(), what),
                      "Give it the primary's version and settings first.");
        }
    };
    const auto setting = [&](const char* name) {
        return fmt::format("{} {}, against the primary's {}", name, printable(candidate.field(name)),
                           printable(current->field(name)));
    };
    const ServerVersion own = candidate.version();
    const ServerVersion theirs = current->version();
    differs(own.product == theirs.product ? own.number < theirs.number : !own.takesKeysFrom(theirs),
            fmt::format("{}, against the primary's {}", own.toString(), theirs.toString()));
    differs(hasLowerLimit(candidate, *current),
            fmt::format("a maxmemory of {}, less than the primary's", formatBytes(candidate.maxMemory())));
    differs(candidate.maxMemory() &&
                candidate.field("maxmemory_policy") != current->field("maxmemory_policy"),
            setting("maxmemory_policy"));
    differs(candidate.number("aof_enabled") < current->number("aof_enabled"),
            "no append-only file, unlike the primary");
    differs(candidate.number("maxclients") < current->number("maxclients"), setting("maxclients"));
}

void checkQuorum(CheckList& list) {
    list.run(checks::kQuorum);
    int voters = 0;
    int present = 0;
    for (const Node& node : list.state.nodes()) {
        voters += node.slots.empty() ? 0 : 1;
        present += !node.slots.empty() && !node.failed && list.state.statusOf(node.id).up() ? 1 : 0;
    }
    if (present <= voters / 2) {
        list.fail(checks::kQuorum,
                  fmt::format("Only {} of {} primaries answer, and an election needs {}.", present, voters,
                              voters / 2 + 1),
                  fmt::format("Bring primaries back first. {}", failoverRisk(Mode::Takeover)));
    }
}

void checkShardIsClosed(CheckList& list, const FailoverStep& step, const Node& primary) {
    const bool open = std::ranges::any_of(list.state.nodes(), [&](const Node& node) {
        return &node == &primary ? !node.markers.empty()
                                 : std::ranges::count(node.markers, primary.id, &Marker::peer) > 0;
    });
    const std::string reason =
        fmt::format("The shard of {} has open slots, which a promoted replica would forget.", primary.name());
    if (open && step.mode == Mode::Planned) {
        list.fail(checks::kNoOtherMove, reason, "Finish or repair that move first.");
    } else if (open) {
        list.warn(checks::kNoOtherMove, reason, "Repair the cluster afterwards.");
    }
}

} // namespace

void checkFailover(CheckList& list, const FailoverStep& step) {
    const Topology& topology = *list.state.topology;
    if (isDone(step, topology)) {
        return;
    }
    const Node* replica = topology.find(step.replica.id);
    const Node* primary = topology.find(step.primary.id);
    // A primary that was replaced while it was down stays one until it has come back and heard.
    const bool rejoining = step.awaitSync && replica != nullptr && replica->isPrimary();
    if (replica == nullptr || primary == nullptr || primary->slots.empty() ||
        (!rejoining && topology.primaryOf(*replica) != primary)) {
        list.fail(checks::kPlanFits,
                  replica == nullptr
                      ? step.replica.name() + " is not part of this cluster."
                      : fmt::format("{} is no longer a replica of {}.", replica->name(), step.primary.name()),
                  kPlanAgain);
        return;
    }
    if (step.primaryDown && list.state.statusOf(primary->id).up() && !primary->failed) {
        list.fail(checks::kPlanFits, primary->name() + " was down when this was planned, and answers now.",
                  "Plan an ordinary failover, which loses nothing.");
    }
    checkShardIsClosed(list, step, *primary);
    if (step.mode != Mode::Takeover) {
        checkQuorum(list);
    }
    if (step.mode == Mode::Planned &&
        (list.state.statusOf(primary->id).info() == nullptr || primary->failed)) {
        list.fail(
            checks::kNodesUp,
            fmt::format("The primary, {}, is down, and a planned failover needs it.", primary->name()),
            fmt::format("{} {} {}", kWaitingAdvice, failoverRisk(Mode::Force), failoverRisk(Mode::Takeover)));
        return;
    }
    const bool loading = step.awaitSync && list.state.statusOf(replica->id).info() != nullptr;
    if (!loading && !requireUp(list, *replica)) {
        return;
    }
    if (step.mode == Mode::Planned) {
        checkReplication(list, step, *replica, *primary);
    } else {
        checkUnreplicatedData(list, step, *replica, *primary);
    }
    checkSettings(list, *replica, *primary);
    if (const auto wait = list.evidence.electionWaits.find(replica->id);
        wait != list.evidence.electionWaits.end()) {
        list.warn(checks::kElectionWait,
                  fmt::format("This shard held an election a moment ago, so the plan first waits up to {}.",
                              formatDuration(wait->second)));
    }
}

} // namespace slotscope
