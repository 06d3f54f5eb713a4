#include "widgets/overview/overview_view.h"

#include "cluster/figures.h"
#include "cluster/standout.h"
#include "cluster/unpolled.h"
#include "widgets/charts/slot_card.h"
#include "widgets/charts/sparkline.h"
#include "widgets/charts/time_chart.h"
#include "widgets/findings/worst_findings.h"
#include "widgets/overview/shard_rows.h"
#include "widgets/parts/data_table.h"

#include <QKeyEvent>

#include <algorithm>

namespace slotscope {

OverviewView::OverviewView(ViewContext& context)
    : m_context(context), m_reads(new StatTile("Reads")), m_writes(new StatTile("Writes")),
      m_memory(new StatTile("Memory in use")), m_keys(new StatTile("Keys stored")),
      m_nodes(new StatTile("Nodes up")), m_findings(new WorstFindings(context.navigation)),
      m_slots(new SlotCard("Slots", context, SlotLayer::Keys)),
      m_throughputChart(new TimeChart("Throughput", ChartUnit::PerSecond, context.cursor)),
      m_memoryChart(new TimeChart("Memory", ChartUnit::Bytes, context.cursor)),
      m_shards(new DataTable("shards", "Shards", shardColumns())),
      m_shardCard(new Card("Shards", {m_shards})) {
    auto* charts = new Card("Load by shard", {{m_throughputChart, 3}, {m_memoryChart, 2}});
    charts->addTool(makeSpanChooser(context.cursor));
    m_shards->allowSorting();
    fill(this,
         column({row({{m_reads, 1}, {m_writes, 1}, {m_memory, 1}, {m_keys, 1}, {m_nodes, 1}}),
                 m_findings,
                 {row({m_slots, {charts, 1}}), 1},
                 m_shardCard}),
         kPageMargin);

    connect(m_shards, &DataTable::picked, this,
            [this](const QString& key) { m_context.selection.setShard(key.toInt()); });
    connect(m_shards, &DataTable::activated, this, [this] {
        if (const Shard* shard = state().shardNumbered(m_context.selection.shard())) {
            Q_EMIT m_context.navigation.nodeWanted(state().primaryOf(*shard).id);
        }
    });
    connect(m_slots, &SlotCard::layerChosen, this, &OverviewView::invalidate);
    connect(&context.selection, &Selection::changed, this, &OverviewView::invalidate);
    connect(&context.cursor, &TimeCursor::spanChanged, this, &OverviewView::invalidate);
}

void OverviewView::redraw() {
    showHeadlines();
    m_slots->setState(observation().state);
    const int picked = m_context.selection.shard();
    const Duration reach = m_context.cursor.reach(state().time);
    m_throughputChart->setData(shardChart(observation(), Metric::Ops, reach, picked));
    m_memoryChart->setData(shardChart(observation(), Metric::Memory, reach, picked));
    const std::vector<Standout> standouts = findStandouts(state());
    m_shards->setRows(shardRows(observation()));
    const bool many = std::ssize(standouts) > kMostShardsInOrder;
    const bool any =
        std::ranges::any_of(standouts, [](const Standout& standout) { return standout.rank > 0; });
    m_shards->setColumnShown(kStandoutColumn, many || any);
    m_shards->setPickedKey(QString::number(picked));
    m_shardCard->setSubtitle(picked > 0 ? "Enter opens its primary. Esc or a Ctrl-click shows all alike"
                             : many && (any || !unpolled(state())) ? qs(summarise(standouts))
                                                                   : "");
    arrange();
}

void OverviewView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_context.selection.shard() != 0) {
        m_context.selection.setShard(0);
    } else {
        View::keyPressEvent(event);
    }
}

int OverviewView::rowHeight() const {
    return m_shards->contents().total() > kMostShardsInOrder || height() < 640 ? 27 : 34;
}

void OverviewView::showHeadlines() {
    const Figures all = clusterFigures(state());
    const auto shareOfOps = [&](Figure part) {
        return qs(part && all.ops > 0 ? formatPercent(*part / *all.ops) + " of all commands"
                                      : "commands a second");
    };
    m_reads->setFigure(qs(formatRate(all.reads)), shareOfOps(all.reads));
    m_writes->setFigure(qs(formatRate(all.writes)), shareOfOps(all.writes));
    m_memory->setFigure(qs(formatBytes(all.memory)),
                        qs(all.memory && all.maxMemory ? formatPercent(*all.memory / *all.maxMemory) +
                                                             " of " + formatBytes(all.maxMemory)
                                                       : "on primaries"));
    m_keys->setFigure(qs(formatCompact(all.keys)),
                      qs("in " + counted(state().topology->covered().size(), "slot")));
    int replicas = 0;
    for (const Shard& shard : state().shards) {
        replicas += static_cast<int>(shard.replicas.size());
    }
    m_nodes->setFigure(QString("%1 of %2")
                           .arg(unpolled(state()) ? "–"
                                                  : QString::number(std::ranges::count_if(state().statuses,
                                                                                          &NodeStatus::up)))
                           .arg(state().nodes().size()),
                       qs(counted(std::ssize(state().shards), "primary", "primaries") + ", " +
                          counted(replicas, "replica")));
    for (const auto& [tile, metric] :
         {std::pair(m_reads, Metric::Reads), std::pair(m_writes, Metric::Writes),
          std::pair(m_memory, Metric::Memory), std::pair(m_keys, Metric::Keys)}) {
        tile->setTrend(observation().timeline.series(SeriesKey::cluster(metric), state().time - kTrendSpan));
    }
}

// The table takes what its rows need, up to a quarter of the page, and the map stays near square.
void OverviewView::arrange() {
    if (hasState()) {
        m_findings->setFindings(observation(), width());
    }
    // The pictures repeat figures, so they give way where those would be cut short.
    for (const int picture : {kShardBarColumn, kShardTrendColumn}) {
        m_shards->setColumnShown(picture, width() >= 1080 || m_shards->isColumnHidden(kStandoutColumn));
    }
    m_shards->setRowHeight(rowHeight());
    const int chrome = m_findings->isHidden() ? 200 : 244;
    constexpr int leastForCharts = 244;
    const int quarter = std::max(3, (height() + 200 - chrome) / 4 / rowHeight());
    const int spare =
        std::max(2, (height() - chrome - leastForCharts - m_shards->heightFor(0)) / rowHeight());
    const int rows = std::min({m_shards->contents().total(), quarter, spare});
    m_shards->setFixedHeight(m_shards->heightFor(rows));
    m_slots->setFixedWidth(std::max(340, std::min(height() - m_shards->height() - chrome, width() * 2 / 5)));
}

} // namespace slotscope
