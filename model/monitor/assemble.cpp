#include "monitor/assemble.h"

namespace slotscope {

ClusterState withViews(const ClusterState& before, std::span<const NodesView* const> views) {
    ClusterState state{
        .origin = before.origin, .topology = before.topology, .shards = before.shards, .slots = before.slots};
    if (!views.empty()) {
        if (auto merged = std::make_shared<Topology>(Topology::merge(views)); *merged != *before.topology) {
            state.topology = std::move(merged);
            state.shards = groupShards(*state.topology, &before);
        }
    }
    for (const NodesView* view : views) {
        // A node that has been reset, and not yet forgotten, has no map to differ with.
        if (view->nodes.size() == 1) {
            continue;
        }
        if (SlotSet slots = state.topology->differenceFrom(*view);
            !slots.empty() && state.topology->find(view->self) != nullptr) {
            state.dissent.push_back({view->self, std::move(slots)});
        }
    }
    state.statuses.resize(state.nodes().size());
    return state;
}

void addStatuses(ClusterState& state, const Polls& polls) {
    for (std::size_t index = 0; index < state.nodes().size(); ++index) {
        const Node& node = state.nodes()[index];
        if (!node.address.dialable()) {
            state.statuses[index] = {NodeStatus::Reach::Down, "The cluster has no address for this node."};
        } else if (const auto poll = polls.find(node.id); poll != polls.end()) {
            state.statuses[index] = poll->second.status(state.time);
        }
    }
}

} // namespace slotscope
