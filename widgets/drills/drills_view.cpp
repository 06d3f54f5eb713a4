#include "widgets/drills/drills_view.h"

#include "widgets/charts/time_chart.h"
#include "widgets/drills/drill_card.h"
#include "widgets/drills/outage_figures.h"
#include "widgets/nodes/node_board.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"

#include <ranges>

namespace slotscope {

DrillsView::DrillsView(ViewContext& context)
    : m_context(context), m_chooser(new DrillCard(context.simulation)),
      m_drills(new DataTable("inForce", "Drills in force",
                             {{"Drill", 26}, {"For", 9, TableColumn::Kind::Number}})),
      m_heal(makeButton("heal", "Heal all", ButtonKind::Plain, "wrench")),
      m_clock(new Label({}, TextStyle::Caption)), m_slotsDown(new StatTile("Slots unavailable")),
      m_timeDown(new StatTile("Time with slots down")), m_lostWrites(new StatTile("Writes lost")),
      m_board(new NodeBoard), m_throughput(new TimeChart("Throughput", ChartUnit::PerSecond, context.cursor)),
      m_outages(
          new DataTable("outages", "Slots that were unavailable",
                        {{"From", 8}, {"For", 13, TableColumn::Kind::Number}, {"Slots", 17}, {"Why", 24}})) {
    for (DataTable* table : {m_drills, m_outages}) {
        table->setSelectionMode(DataTable::NoSelection);
        table->setRowHeight(27);
    }
    m_drills->setEmptyText("None.");
    m_outages->setEmptyText("Every slot has been available throughout.");
    m_heal->setToolTip("End every drill. What they caused stays: failovers, and keys made or flushed.");
    m_clock->setObjectName("simulatedTime");
    auto* inForce = new Card("In force", {m_drills});
    inForce->addTool(m_heal);
    QWidget* side = boxed(column({{m_chooser, 1}, inForce}));
    side->setFixedWidth(390);
    m_throughput->setFixedHeight(110);
    auto* now = new Card("The cluster now", {{m_board, 1}, m_throughput});
    now->addTool(m_clock);
    now->addTool(makeRateChooser());
    fill(this,
         row({side,
              {column({row({{m_slotsDown, 1}, {m_timeDown, 1}, {m_lostWrites, 1}}),
                       {now, 1},
                       new Card("Outages", {m_outages})}),
               1}}),
         kPageMargin);
    connect(m_heal, &QPushButton::clicked, &context.simulation, &Simulation::healRequested);
    connect(&context.simulation, &Simulation::changed, this, &DrillsView::invalidate);
}

QWidget* DrillsView::makeRateChooser() {
    static constexpr std::array kRates{0.0, 1.0, 10.0, 60.0, 600.0};
    auto* chooser = new Segmented("Speed of time", {"Pause", "1×", "10×", "60×", "600×"});
    chooser->setToolTip("Time runs slower than this if the processor cannot keep up");
    chooser->setCurrent(1);
    Simulation& simulation = m_context.simulation;
    connect(chooser, &Segmented::chosen, this,
            [&simulation](int index) { simulation.setRate(kRates.at(index)); });
    connect(&simulation, &Simulation::rateChanged, chooser, [&simulation, chooser] {
        chooser->setCurrent(static_cast<int>(std::ranges::find(kRates, simulation.rate()) - kRates.begin()));
    });
    return chooser;
}

void DrillsView::resizeEvent(QResizeEvent*) {
    const int rows = std::max(2, height() / 230);
    m_outages->setFixedHeight(m_outages->heightFor(rows));
    m_drills->setFixedHeight(m_outages->height() - 6);
}

void DrillsView::redraw() {
    m_chooser->setState(observation().state);
    m_throughput->setData(shardChart(observation(), Metric::Ops, m_context.cursor.reach(state().time), 0));
    m_clock->setText(clockText(state().time));
    showDrills();
    showOutages();
}

void DrillsView::showDrills() {
    const Simulation::Reading& reading = m_context.simulation.reading();
    std::vector<TableRow> rows;
    std::set<Address> struck;
    for (const ActiveDrill& active : reading.drills) {
        const auto age = std::chrono::floor<std::chrono::seconds>(state().time - active.since);
        rows.push_back({QString::number(rows.size()),
                        0,
                        {{qs(active.summary)}, {age <= 0s ? "just now" : qs(formatDuration(age))}}});
        struck.insert(active.drill.nodes.begin(), active.drill.nodes.end());
    }
    m_drills->setRows(std::move(rows));
    m_heal->setEnabled(!reading.drills.empty());
    std::set<NodeId> marked;
    for (const Node& node : state().nodes()) {
        if (struck.contains(node.address)) {
            marked.insert(node.id);
        }
    }
    m_board->setNodes(observation().state, NodeGrouping::ByShard, std::move(marked));
}

void DrillsView::showOutages() {
    const Simulation::Reading& reading = m_context.simulation.reading();
    const SlotSet down = slotsDown(reading.outages);
    m_slotsDown->setFigure(qs(formatCount(down.size())), qs(down.empty() ? "all are served" : down.brief()));
    m_timeDown->setFigure(
        reading.outages.empty() ? "None" : qs(formatDuration(timeDown(reading.outages, state().time))),
        "since the start");
    m_lostWrites->setFigure(qs(formatCount(reading.lostWrites)), "in failovers");
    std::vector<TableRow> rows;
    rows.reserve(reading.outages.size());
    for (const Outage& outage : std::views::reverse(reading.outages)) {
        rows.push_back(
            {QString::number(rows.size()),
             0,
             {{.text = clockText(outage.from), .ink = Token::Muted},
              {.text = qs(formatDuration(std::max(Duration::zero(), outage.length(state().time)))) +
                       (outage.to ? "" : " so far"),
               .ink = outage.to ? Token::Text : Token::Danger},
              {.text = qs(outage.slots.brief()), .aside = qs("(" + formatCount(outage.slots.size()) + ")")},
              {qs(outage.why)}}});
    }
    m_outages->setRows(std::move(rows));
}

} // namespace slotscope
