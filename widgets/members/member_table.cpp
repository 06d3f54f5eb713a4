#include "widgets/members/member_table.h"

#include "widgets/nodes/node_rows.h"

namespace slotscope {

DataTable* makeMemberTable(const QString& objectName, const QString& purpose) {
    auto* table = new DataTable(objectName, purpose, {{"Shard", 11}, {"Node", 21}, {"Status", 9}});
    table->allowSorting();
    return table;
}

std::vector<TableRow> memberChoices(const ClusterState& state, bool withSlotOwners) {
    std::vector<TableRow> rows;
    for (const NodeMember& member : membersOf(state, NodeGrouping::ByShard)) {
        const Node& node = state.nodes()[member.node];
        if (withSlotOwners || node.slots.empty()) {
            const bool continues = !rows.empty() && rows.back().shard == member.shard;
            Cell shard = Cell::shard(member.shard);
            shard.repeats = true;
            rows.push_back(
                {qs(node.id),
                 member.shard,
                 {shard, {.text = qs(node.name()), .aside = qs(roleName(node.role))}, reachCell(state, node)},
                 continues});
        }
    }
    return rows;
}

} // namespace slotscope
