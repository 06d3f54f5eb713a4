#include "widgets/reshard/shard_table.h"

#include "cluster/figures.h"

namespace slotscope {

DataTable* makeShardTable(const QString& objectName, const QString& purpose) {
    auto* table = new DataTable(objectName, purpose,
                                {{"Shard", 13},
                                 {"Slots", 7, TableColumn::Kind::Number},
                                 {"Memory", 10, TableColumn::Kind::Number},
                                 {"Throughput", 11, TableColumn::Kind::Number}});
    table->allowSorting();
    return table;
}

std::vector<TableRow> shardChoices(const ClusterState& state) {
    std::vector<TableRow> rows;
    for (const Shard& shard : state.shards) {
        const Figures figures = shardFigures(state, shard);
        Cell name = Cell::shard(shard.number);
        name.tip = qs("Primary: " + state.primaryOf(shard).name());
        rows.push_back({QString::number(shard.number),
                        shard.number,
                        {name, Cell::number(figures.slots, formatCount),
                         Cell::number(figures.memory, formatBytes), Cell::number(figures.ops, formatRate)}});
    }
    return rows;
}

} // namespace slotscope
