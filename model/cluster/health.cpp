#include "cluster/health.h"

#include "cluster/figures.h"
#include "cluster/unreached.h"

#include <algorithm>

namespace slotscope {

std::string Health::summary() const {
    return problems.empty() ? "Healthy" : fmt::format("{}", fmt::join(problems, ", "));
}

Health assessHealth(const ClusterState& state) {
    int strandedSlots = 0;
    int downNodes = 0;
    int silentNodes = 0;
    int brokenLinks = 0;
    for (int index = 0; index < std::ssize(state.nodes()); ++index) {
        const Node& node = state.nodes()[index];
        const NodeStatus& status = state.statuses[index];
        const bool silent = status.reach == NodeStatus::Reach::Down || (node.suspected && !status.up());
        if (node.failed || (silent && !refusesLogin(status))) {
            strandedSlots += node.slots.size();
            ++downNodes;
        } else if (status.up() ? !status.problem.empty()
                               : !node.handshake && state.origin.kind != Origin::Kind::NodeList) {
            ++silentNodes;
        } else if (node.isReplica() && replicaLink(state, node).state == ReplicaLink::State::Disconnected) {
            ++brokenLinks;
        }
    }

    Health health;
    const auto report = [&](Health::Level level, int count, std::string_view noun, std::string_view problem) {
        if (count > 0) {
            health.level = std::max(health.level, level);
            health.problems.push_back(fmt::format("{} {}", counted(count, noun), problem));
        }
    };
    report(Health::Level::Critical, kSlotCount - state.topology->covered().size(), "slot",
           "without an owner");
    report(Health::Level::Critical, strandedSlots, "slot", "unreachable");
    report(Health::Level::Warning, downNodes, "node", "down");
    report(Health::Level::Warning, silentNodes, "node", "without figures");
    report(Health::Level::Warning, state.move ? 0 : state.topology->openSlots().size(), "slot", "open");
    // Views differ for a moment after each slot that moves.
    report(Health::Level::Warning, state.move ? 0 : static_cast<int>(state.dissent.size()), "node",
           "with another slot map");
    report(Health::Level::Warning, brokenLinks, "replica", "disconnected");
    if (state.move) {
        health.problems.push_back("Resharding: " + state.move->progress());
    }
    return health;
}

} // namespace slotscope
