#include "diagnose/subjects.h"

#include "cluster/unreached.h"

#include <algorithm>

namespace slotscope {

NodeList answeringNodes(const ClusterState& state) {
    return nodesWhere(state, [](const Node&, const NodeStatus&, const Info&) { return true; });
}

ShardList servingShards(const ClusterState& state) {
    ShardList shards;
    for (const Shard& shard : state.shards) {
        if (!state.primaryOf(shard).slots.empty()) {
            shards.push_back(&shard);
        }
    }
    return shards;
}

bool isDown(const ClusterState& state, const Node& node) {
    const NodeStatus& status = state.statusOf(node.id);
    const bool silent = status.reach == NodeStatus::Reach::Down || (node.suspected && !status.up());
    const bool occupied = isHeldByScript(status) || (!node.slots.empty() && status.figure("loading") == 1);
    return !node.handshake && (node.failed || node.address.port == 0 || occupied ||
                               (silent && !isAtMaxClients(status) && !refusesLogin(status)));
}

bool isHeldByScript(const NodeStatus& status) {
    return status.problem.find(": BUSY ") != std::string::npos;
}

bool isAtMaxClients(const NodeStatus& status) {
    return status.problem.find("max number of clients") != std::string::npos;
}

std::vector<NodeId> idsOf(const NodeList& nodes) {
    std::vector<NodeId> ids;
    std::ranges::transform(nodes, std::back_inserter(ids), &Node::id);
    return ids;
}

std::vector<NodeId> primaryIdsOf(const ClusterState& state, const ShardList& shards) {
    std::vector<NodeId> ids;
    std::ranges::transform(shards, std::back_inserter(ids),
                           [&](const Shard* shard) { return state.primaryOf(*shard).id; });
    return ids;
}

std::string nameOf(const NodeList& nodes) {
    return nodes.size() == 1 ? nodes.front()->name() : counted(std::ssize(nodes), "node");
}

std::string nameOf(const ShardList& shards) {
    return shards.size() == 1 ? shards.front()->name() : counted(std::ssize(shards), "shard");
}

std::string placeOf(const ClusterState& state, const Node& node) {
    const Shard* shard = state.shardOf(node.id);
    return shard == nullptr ? std::string(roleName(node.role))
                            : fmt::format("{} {}", shard->name(), roleName(node.role));
}

std::string ownerName(const ClusterState& state, Slot slot) {
    const Node* owner = state.topology->ownerOf(slot);
    return owner != nullptr ? state.shardOf(owner->id)->name() : "no shard";
}

Figure ratio(Figure part, Figure whole) {
    return part && whole > 0 ? Figure(*part / *whole) : std::nullopt;
}

std::string roughly(Duration duration) {
    const Duration step = duration < 2min ? 10s : duration < 1h ? 1min : duration < 6h ? 10min : Duration(1h);
    return formatDuration(std::max<Duration>(step, (duration + step / 2) / step * step));
}

namespace cell {

Exhibit::Cell words(std::string_view text) {
    return {std::string(text)};
}

Exhibit::Cell count(Figure value) {
    return {formatCount(value), value};
}

Exhibit::Cell bytes(Figure value) {
    return {formatBytes(value), value};
}

Exhibit::Cell rate(Figure perSecond) {
    return {formatRate(perSecond), perSecond};
}

Exhibit::Cell percent(Figure fraction) {
    return {formatPercent(fraction), fraction};
}

Exhibit::Cell time(std::optional<Duration> duration) {
    return {formatDuration(duration), duration ? Figure(toSeconds(*duration)) : std::nullopt};
}

Exhibit::Cell slot(Slot number) {
    return {std::to_string(number), number};
}

Exhibit::Cell about(Exhibit::Cell exact, bool estimate) {
    exact.text.insert(0, estimate && exact.value ? "≈ " : "");
    return exact;
}

} // namespace cell

Exhibit ranked(Exhibit exhibit) {
    std::ranges::stable_sort(exhibit.rows, std::greater(), &Exhibit::Row::bar);
    return exhibit;
}

Exhibit brief(Exhibit exhibit) {
    constexpr std::ptrdiff_t mostRows = 10;
    if (std::ssize(exhibit.rows) > mostRows) {
        exhibit.omitted += static_cast<int>(std::ssize(exhibit.rows) - mostRows);
        exhibit.rows.resize(mostRows);
    }
    return exhibit;
}

} // namespace slotscope
