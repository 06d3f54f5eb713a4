#include "widgets/overview/shard_rows.h"

#include "cluster/figures.h"
#include "cluster/standout.h"
#include "cluster/unpolled.h"
#include "widgets/charts/sparkline.h"

#include <algorithm>

namespace slotscope {
namespace {

Cell standoutCell(const Standout& standout) {
    return {.text = qs(standout.text),
            .order = -standout.rank,
            .ink = standout.kind == Standout::Kind::PrimaryTrouble ? Token::Danger : Token::Warning};
}

Cell replicasCell(const ClusterState& state, const Shard& shard) {
    if (!shard.replicas.empty() && unpolled(state)) {
        return {QString("– of %1").arg(shard.replicas.size())};
    }
    const auto online = std::ranges::count_if(shard.replicas, [&](int index) {
        return replicaLink(state, state.nodes()[index]).state == ReplicaLink::State::Online;
    });
    return {.text =
                shard.replicas.empty() ? "none" : QString("%1 of %2").arg(online).arg(shard.replicas.size()),
            .order = online,
            .ink = online < std::ssize(shard.replicas) ? Token::Warning : Token::Text,
            .tip = "Replicas that are connected to their primary"};
}

} // namespace

std::vector<TableColumn> shardColumns() {
    constexpr auto kNumber = TableColumn::Kind::Number;
    return {{"Shard", 14},
            {"Primary", 21},
            {"Stands out", 21},
            {"Replicas up", 12},
            {"Slots", 8, kNumber},
            {"Keys", 9, kNumber},
            {"Memory", 11, kNumber},
            {"", 10},
            {"Throughput", 13, kNumber},
            {"Last 2 min", 14}};
}

std::vector<TableRow> shardRows(const Observation& observation) {
    const ClusterState& state = *observation.state;
    const std::vector<Standout> standouts = findStandouts(state);
    std::vector<Figures> all;
    double fullest = 1;
    for (const Shard& shard : state.shards) {
        fullest = std::max(fullest, all.emplace_back(shardFigures(state, shard)).memory.value_or(0));
    }
    const auto timeline = std::make_shared<const Timeline>(observation.timeline);
    std::vector<TableRow> rows;
    for (const Shard& shard : state.shards) {
        const Figures& figures = all[rows.size()];
        const Figure filled =
            figures.memory ? Figure(*figures.memory / figures.maxMemory.value_or(fullest)) : Figure();
        const auto trend = [timeline, number = shard.number, since = state.time - kTrendSpan] {
            return timeline->series(SeriesKey::shard(number, Metric::Ops), since);
        };
        rows.push_back({QString::number(shard.number),
                        shard.number,
                        {Cell::shard(shard.number),
                         {qs(state.primaryOf(shard).name())},
                         standoutCell(standouts[rows.size()]),
                         replicasCell(state, shard),
                         Cell::number(figures.slots, formatCount),
                         Cell::number(figures.keys, formatCompact),
                         Cell::number(figures.memory, formatBytes),
                         {.order = filled,
                          .bar = filled,
                          .tip = qs(formatPercent(filled)) +
                                 (figures.maxMemory ? " of its limit" : " of the fullest shard")},
                         Cell::number(figures.ops, formatRate),
                         {.order = figures.ops, .trend = trend}}});
    }
    if (std::ssize(rows) > kMostShardsInOrder) {
        std::ranges::stable_sort(rows, {},
                                 [](const TableRow& line) { return line.cells[kStandoutColumn].order; });
    }
    return rows;
}

} // namespace slotscope
