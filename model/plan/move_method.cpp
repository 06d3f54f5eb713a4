#include "plan/move_method.h"

#include "cluster/placement.h"

namespace slotscope {
namespace {

/// At worst, writes during the snapshot make the fork copy all of the node.
bool hasRoomToFork(const ClusterState& state, const Node& source) {
    const NodeStatus& status = state.statusOf(source.id);
    double needed = status.figure("used_memory_rss").value_or(0);
    for (std::size_t index = 0; index < state.nodes().size(); ++index) {
        if (separation(state, state.nodes()[index], source) == 0) {
            needed += state.statuses[index].figure("used_memory_rss").value_or(0);
        }
    }
    return status.figure("total_system_memory") >= needed;
}

std::string atomicObstacle(const ClusterState& state, const Node& source, const Node& target,
                           const Evidence& evidence, bool insisted) {
    const Info* from = state.statusOf(source.id).info();
    const Info* to = state.statusOf(target.id).info();
    if (from == nullptr || to == nullptr) {
        return "an end does not answer";
    }
    for (const ServerVersion& version : {from->version(), to->version()}) {
        if (!version.hasAtomicMigration()) {
            return version.toString() + " has no atomic migration";
        }
    }
    if (from->version().product != to->version().product) {
        return "Redis and Valkey do not migrate atomically to each other";
    }
    for (const Node* end : {&source, &target}) {
        if (const auto obstacle = evidence.atomicObstacles.find(end->id);
            obstacle != evidence.atomicObstacles.end()) {
            return end->name() + " " + obstacle->second;
        }
    }
    return insisted || hasRoomToFork(state, source)
               ? ""
               : "the machine of " + source.name() + " has no room for it to fork";
}

} // namespace

MoveMethod chooseMethod(const ClusterState& state, const Node& source, const Node& target,
                        const Evidence& evidence, const ApplyOptions& options) {
    if (options.method == ApplyOptions::Method::Classic) {
        return {false, "Classic windows, as asked."};
    }
    const bool insisted = options.method == ApplyOptions::Method::Atomic;
    const std::string obstacle = atomicObstacle(state, source, target, evidence, insisted);
    if (obstacle.empty()) {
        return {true, "Atomic migration, which opens no slot."};
    }
    return {false, fmt::format("{}, because {}.", insisted ? "The move cannot be atomic" : "Classic windows",
                               obstacle)};
}

SlotSet classicSlots(const MoveStanding& standing, const MoveMethod& method) {
    return method.atomic ? standing.open : standing.remaining;
}

bool belongsTo(const AtomicJob& job, const MoveStep& step) {
    return step.target.includes(job.target) && (job.slots - step.slots).empty();
}

} // namespace slotscope
