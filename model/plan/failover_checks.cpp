#include "plan/failover_checks.h"

#include "cluster/figures.h"
#include "plan/check_kinds.h"
#include "plan/plan_checks.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

void checkReplication(CheckList& list, const Node& replica, const Node& primary) {
    list.run(checks::kReplicaReady);
    const ReplicaLink link = replicaLink(list.state, replica);
    if (link.state != ReplicaLink::State::Online) {
        list.fail(
            checks::kReplicaReady,
            link.state == ReplicaLink::State::Syncing
                ? fmt::format("{} is still syncing from {}.", replica.name(), primary.name())
                : fmt::format("{} has no link to {}, so it may lack data.", replica.name(), primary.name()),
            "Wait until it is in sync, or pick another replica.");
    }
}

void checkReplicaRoom(CheckList& list, const Node& replica, const Node& primary) {
    list.run(checks::kReplicaRoom);
    const Info& candidate = *list.state.statusOf(replica.id).info();
    const Figure primaryLimit = list.state.statusOf(primary.id).figure("maxmemory");
    // A replica ignores its limit and a primary obeys it. A full cache with equal limits loses nothing new.
    const bool smaller =
        candidate.maxMemory() && !(primaryLimit > 0 && candidate.maxMemory() >= primaryLimit);
    if (smaller && candidate.limitedMemory() > candidate.maxMemory()) {
        list.fail(
            checks::kReplicaRoom,
            fmt::format(
                "{} holds {} but its maxmemory is {}: as the primary it would evict keys or refuse writes.",
                replica.name(), formatBytes(candidate.limitedMemory()), formatBytes(candidate.maxMemory())),
            "Raise its maxmemory first.");
    }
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
                  "Bring primaries back first.");
    }
}

} // namespace

void checkFailover(CheckList& list, const FailoverStep& step) {
    const Topology& topology = *list.state.topology;
    if (isDone(step, topology)) {
        return;
    }
    const Node* replica = topology.find(step.replica.id);
    const Node* primary = replica != nullptr ? topology.primaryOf(*replica) : nullptr;
    if (primary == nullptr || primary->id != step.primary.id) {
        list.fail(checks::kPlanFits,
                  replica == nullptr
                      ? step.replica.name() + " is not part of this cluster."
                      : fmt::format("{} is no longer a replica of {}.", replica->name(), step.primary.name()),
                  "Make a new plan from the cluster as it is now.");
        return;
    }
    for (const Node& node : topology.nodes()) {
        for (const Marker& marker : node.markers) {
            if (&node == primary || marker.peer == primary->id) {
                list.fail(
                    checks::kNoOtherMove,
                    fmt::format("The shard of {} has open slots, which a promoted replica would forget.",
                                primary->name()),
                    "Finish or repair that move first.");
            }
        }
    }
    checkQuorum(list);
    const bool primaryUp = requireUp(list, *primary);
    if (requireUp(list, *replica) && primaryUp) {
        checkReplication(list, *replica, *primary);
        checkReplicaRoom(list, *replica, *primary);
    }
}

} // namespace slotscope
