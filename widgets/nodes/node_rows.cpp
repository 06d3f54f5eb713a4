#include "widgets/nodes/node_rows.h"

#include "cluster/figures.h"
#include "cluster/node_summary.h"

namespace slotscope {
namespace {

struct Member {
    int node = 0;
    int shard = 0;
};

/// Each primary before its replicas; last, the nodes that are in no shard.
std::vector<Member> membersOf(const ClusterState& state) {
    std::vector<Member> members;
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
    return members;
}

} // namespace

Cell reachCell(const ClusterState& state, const Node& node) {
    const Remark reach = reachOf(state, node);
    const NodeStatus& status = state.statusOf(node.id);
    return {.text = qs(reach.text),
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
            .ink = link.state == ReplicaLink::State::Online ? Token::Text : Token::Warning};
}

std::vector<TableColumn> nodeColumns() {
    constexpr auto kNumber = TableColumn::Kind::Number;
    return {{"Shard", 21},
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
    std::vector<Member> members = membersOf(state);
    const auto hostOf = [&](const Member& member) -> const std::string& {
        return state.nodes()[member.node].address.host;
    };
    const bool byHost = grouping == NodeGrouping::ByHost;
    if (byHost) {
        std::ranges::stable_sort(members, {}, hostOf);
    }
    std::vector<TableRow> rows;
    const Member* above = nullptr;
    for (const Member& member : members) {
        const Node& node = state.nodes()[member.node];
        const NodeStatus& status = state.statuses[member.node];
        const bool continues =
            above != nullptr && (byHost ? hostOf(*above) == hostOf(member) : above->shard == member.shard);
        const Remark persistence = persistenceOf(status);
        rows.push_back(
            {qs(node.id),
             member.shard,
             {continues && !byHost ? Cell() : Cell::shard(member.shard),
              {.text = qs(node.name()), .aside = qs(roleName(node.role))},
              reachCell(state, node),
              {qs(formatDuration(status.up() ? status.roundTrip : std::nullopt))},
              lagCell(state, node),
              Cell::number(status.rates ? Figure(status.rates->ops) : Figure(), formatRate),
              Cell::number(status.figure("used_memory"), formatBytes),
              Cell::number(status.figure("connected_clients"), formatCount),
              Cell::number(status.rates ? status.rates->hitRate : Figure(), formatPercent),
              {.text = qs(persistence.text), .ink = persistence.trouble ? Token::Danger : Token::Muted}},
             continues});
        above = &member;
    }
    return rows;
}

} // namespace slotscope
