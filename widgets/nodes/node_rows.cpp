#include "widgets/nodes/node_rows.h"

#include "cluster/figures.h"
#include "cluster/node_summary.h"
#include "cluster/placement.h"
#include "cluster/unpolled.h"

namespace slotscope {

std::vector<NodeMember> membersOf(const ClusterState& state, NodeGrouping grouping) {
    std::vector<NodeMember> members;
    for (const Shard& shard : state.shards) {
        members.push_back({shard.primary, shard.number});
        for (const int replica : shard.replicas) {
            members.push_back({replica, shard.number});
        }
    }
    for (int index = 0; index < std::ssize(state.nodes()); ++index) {
        if (state.topology->primaryOf(state.nodes()[index]) == nullptr) {
            members.push_back({index});
        }
    }
    if (grouping == NodeGrouping::ByHost) {
        std::ranges::stable_sort(
            members, {}, [&](const NodeMember& member) { return hostOf(state, state.nodes()[member.node]); });
    }
    return members;
}

Cell reachCell(const ClusterState& state, const Node& node) {
    const Remark reach = reachOf(state, node);
    const NodeStatus& status = state.statusOf(node.id);
    const bool listed = !state.origin.canOperate() && !reach.trouble && !node.handshake && unpolled(state);
    return {.text = listed ? "listed" : qs(reach.text),
            .ink = reach.trouble ? Token::Danger
                   : status.up() ? Token::Good
                                 : Token::Muted,
            .tip = qs(status.problem)};
}

Cell lagCell(const ClusterState& state, const Node& node) {
    if (!node.isReplica()) {
        return {};
    }
    const ReplicaLink link = replicaLink(state, node);
    return {.text = qs(link.toString()),
            .order = link.lagBytes,
            .ink = link.state == ReplicaLink::State::Online ? Token::Text : Token::Warning};
}

std::vector<TableColumn> nodeColumns() {
    constexpr auto kNumber = TableColumn::Kind::Number;
    return {{"Host", 27},
            {"Shard", 21},
            {"Node", 42},
            {"Status", 27},
            {"Round trip", 17, kNumber},
            {"Lag", 26, kNumber},
            {"Commands", 18, kNumber},
            {"Memory", 18, kNumber},
            {"Clients", 13, kNumber},
            {"Hit rate", 14, kNumber},
            {"Persistence", 19, kNumber}};
}

std::vector<TableRow> nodeRows(const ClusterState& state, NodeGrouping grouping) {
    const bool byHost = grouping == NodeGrouping::ByHost;
    std::vector<TableRow> rows;
    std::string hostAbove;
    for (const NodeMember& member : membersOf(state, grouping)) {
        const Node& node = state.nodes()[member.node];
        const NodeStatus& status = state.statuses[member.node];
        const std::string host = hostOf(state, node);
        const bool continues =
            !rows.empty() && (byHost ? hostAbove == host : rows.back().shard == member.shard);
        const Remark persistence = persistenceOf(status);
        Cell shard = Cell::shard(member.shard);
        shard.repeats = !byHost;
        rows.push_back(
            {qs(node.id),
             member.shard,
             {{.text = qs(host), .aside = qs(zoneOf(state, node)), .repeats = true},
              shard,
              {.text = qs(node.name()), .aside = qs(roleName(node.role))},
              reachCell(state, node),
              {qs(formatDuration(status.up() ? status.roundTrip : std::nullopt)),
               status.up() && status.roundTrip ? Figure(toSeconds(*status.roundTrip)) : Figure()},
              lagCell(state, node),
              Cell::number(status.rates ? Figure(status.rates->ops) : Figure(), formatRate),
              Cell::number(status.figure("used_memory"), formatBytes),
              Cell::number(status.figure("connected_clients"), formatCount),
              Cell::number(status.rates ? status.rates->hitRate : Figure(), formatPercent),
              {.text = qs(persistence.text), .ink = persistence.trouble ? Token::Danger : Token::Muted}},
             continues});
        hostAbove = host;
    }
    return rows;
}

} // namespace slotscope
