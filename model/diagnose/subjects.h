#pragma once

#include "cluster/cluster_state.h"
#include "series/exhibit.h"
#include "series/finding.h"

namespace slotscope {

// What rules and exhibits have in common: picking nodes and shards, naming them, and making cells.

using NodeList = std::vector<const Node*>;
using ShardList = std::vector<const Shard*>;

/// The nodes with current figures for which `wanted(node, status, info)` holds.
template <class Predicate>
NodeList nodesWhere(const ClusterState& state, Predicate wanted) {
    NodeList nodes;
    for (std::size_t index = 0; index < state.nodes().size(); ++index) {
        if (const NodeStatus& status = state.statuses[index];
            status.info() != nullptr && wanted(state.nodes()[index], status, *status.info())) {
            nodes.push_back(&state.nodes()[index]);
        }
    }
    return nodes;
}
NodeList answeringNodes(const ClusterState& state);
/// Those that own slots.
ShardList servingShards(const ClusterState& state);
/// It serves nobody: dead, out of reach, held by a script, or loading.
bool isDown(const ClusterState& state, const Node& node);
bool isHeldByScript(const NodeStatus& status);
/// It turns new connections away, and may well be serving its old ones.
bool isAtMaxClients(const NodeStatus& status);

std::vector<NodeId> idsOf(const NodeList& nodes);
std::vector<NodeId> primaryIdsOf(const ClusterState& state, const ShardList& shards);
/// The one's name, or "3 nodes".
std::string nameOf(const NodeList& nodes);
std::string nameOf(const ShardList& shards);
/// "Shard 2 primary".
std::string placeOf(const ClusterState& state, const Node& node);
/// The name of the shard that owns a slot, or "no shard".
std::string ownerName(const ClusterState& state, Slot slot);

Figure ratio(Figure part, Figure whole);
/// To two units at most, and without a precision that an estimate lacks.
std::string roughly(Duration duration);

namespace cell {
Exhibit::Cell words(std::string_view text);
Exhibit::Cell count(Figure value);
Exhibit::Cell bytes(Figure value);
Exhibit::Cell rate(Figure perSecond);
Exhibit::Cell percent(Figure fraction);
Exhibit::Cell time(std::optional<Duration> duration);
Exhibit::Cell slot(Slot number);
/// Marks it with ≈ if `estimate` holds.
Exhibit::Cell about(Exhibit::Cell exact, bool estimate = true);
} // namespace cell

/// Puts the rows with the longest bars first.
Exhibit ranked(Exhibit exhibit);
/// Cut to what a finding has room for.
Exhibit brief(Exhibit exhibit);

} // namespace slotscope
