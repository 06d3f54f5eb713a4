#pragma once

#include "cluster/cluster_state.h"
#include "series/exhibit.h"

namespace slotscope {

/// What changed between two states of a cluster. A figure that either side lacks is unknown.
struct Comparison {
    /// Those that another shard owns now. A failover moves none, and nor does a slot that has no owner on one
    /// side.
    SlotSet movedSlots;
    std::vector<NodeId> roleChanges;
    std::vector<NodeId> addedNodes;
    std::vector<NodeId> removedNodes;
    std::vector<NodeId> wentDown; ///< failed, or no longer answering
    std::vector<NodeId> cameBack;
    bool related = true; ///< false if the two have no node in common

    /// After less before, for each slot: signed, for a diverging heatmap. formatChange() shows one.
    SlotMetric keyGrowth;
    SlotMetric memoryGrowth;
    SlotMetric trafficGrowth;

    // Shards go by their later number. A table without rows says so in its note.
    Exhibit moves;  ///< a row for each pair of shards
    Exhibit nodes;  ///< come, gone, or in another role or shard
    Exhibit shards; ///< the growth of each, and of the whole cluster first
    Exhibit slots;  ///< those that grew or shrank most

    /// "2,000 slots moved, 2 nodes changed role" or "The same nodes, roles and slot map".
    std::string summary() const;
};

Comparison compare(const ClusterState& before, const ClusterState& after);

/// With its sign, in the metric's unit: "+1.20 MiB", "≈ −300 KiB".
std::string formatChange(const SlotMetric& growth, Figure change);

} // namespace slotscope
