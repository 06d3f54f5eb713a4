#include "cluster/figures.h"

#include <algorithm>

namespace slotscope {

void addTo(Figure& total, Figure part) {
    total = total && part ? Figure(*total + *part) : std::nullopt;
}

Figures shardFigures(const ClusterState& state, const Shard& shard) {
    Figures figures{.slots = state.primaryOf(shard).slots.size()};
    const NodeStatus& primary = state.statuses[shard.primary];
    if (const Info* info = primary.info()) {
        figures.keys = info->keys();
        figures.memory = info->usedMemory();
        figures.maxMemory = info->maxMemory();
    }
    if (primary.rates) {
        figures.ops = primary.rates->ops;
        figures.reads = primary.rates->reads;
        figures.writes = primary.rates->writes;
    }
    for (const int index : shard.replicas) {
        // One that only Slotscope cannot reach may well be serving reads.
        const Node& node = state.nodes()[index];
        if (const NodeStatus& replica = state.statuses[index];
            replica.up() || (!node.failed && !node.suspected && node.pollable())) {
            // Its writes are the primary's, replayed: adding them would count each twice.
            const Figure reads = replica.rates ? Figure(replica.rates->reads) : std::nullopt;
            addTo(figures.ops, reads);
            addTo(figures.reads, reads);
        }
    }
    return figures;
}

Figures clusterFigures(const ClusterState& state) {
    std::optional<Figures> total;
    for (const Shard& shard : state.shards) {
        const Figures part = shardFigures(state, shard);
        if (part.slots == 0 && !state.statuses[shard.primary].up()) {
            continue;
        }
        if (!total) {
            total = part;
            continue;
        }
        total->slots += part.slots;
        for (const auto figure : {&Figures::keys, &Figures::memory, &Figures::maxMemory, &Figures::ops,
                                  &Figures::reads, &Figures::writes}) {
            addTo((*total).*figure, part.*figure);
        }
    }
    return total.value_or(Figures{});
}

std::optional<Duration> slowestReply(const ClusterState& state) {
    std::optional<Duration> slowest;
    for (const NodeStatus& status : state.statuses) {
        slowest = std::max(slowest, status.roundTrip);
    }
    return slowest;
}

std::string ReplicaLink::toString() const {
    switch (state) {
    case State::Online:
        return !lagBytes ? "connected" : *lagBytes == 0 ? "in sync" : formatBytes(lagBytes) + " behind";
    case State::Syncing:
        return "syncing";
    case State::Disconnected:
        return "link down";
    case State::Unknown:
        break;
    }
    return "unknown";
}

ReplicaLink replicaLink(const ClusterState& state, const Node& replica) {
    const Info* info = state.statusOf(replica.id).info();
    if (info == nullptr || info->field("master_link_status").empty()) {
        return {};
    }
    if (info->field("master_link_status") != "up") {
        const bool syncing = info->number("master_sync_in_progress") == 1;
        return {syncing ? ReplicaLink::State::Syncing : ReplicaLink::State::Disconnected};
    }
    const Figure written = state.statusOf(replica.primaryId).figure("master_repl_offset");
    const Figure applied = info->number("slave_repl_offset");
    return {ReplicaLink::State::Online,
            written && applied ? Figure(std::max(0.0, *written - *applied)) : std::nullopt};
}

} // namespace slotscope
