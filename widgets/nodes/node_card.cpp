#include "widgets/nodes/node_card.h"

#include "cluster/plausible_time.h"
#include "cluster/text.h"
#include "cluster/unpolled.h"
#include "widgets/charts/time_chart.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"

#include <QDateTime>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStackedWidget>

namespace slotscope {
namespace {

constexpr auto kRightAligned = TableColumn::Kind::Number;

std::vector<TableRow> rateRows(const std::vector<NamedRate>& rates, bool withCost) {
    std::vector<TableRow> rows;
    for (const NamedRate& rate : rates) {
        TableRow& line = rows.emplace_back(TableRow{qs(rate.name)});
        line.cells = {{qs(printable(rate.name))},
                      Cell::number(rate.perSecond, formatRate),
                      {.bar = rate.perSecond / std::max(rates.front().perSecond, 1e-9)}};
        if (withCost) {
            line.cells.push_back(
                {rate.microsPerCall ? QString("%1 µs").arg(*rate.microsPerCall, 0, 'f', 1) : "–"});
        }
    }
    return rows;
}

} // namespace

NodeCard::NodeCard(TimeCursor& cursor)
    : Card({}), m_cursor(cursor), m_problem(new Notice("nodeProblem")), m_tabs(new QStackedWidget),
      m_charts{{Metric::Ops, new TimeChart("Commands", ChartUnit::PerSecond, cursor)},
               {Metric::Memory, new TimeChart("Memory", ChartUnit::Bytes, cursor)},
               {Metric::RoundTrip, new TimeChart("Round trip", ChartUnit::Seconds, cursor)},
               {Metric::Lag, new TimeChart("Replication lag", ChartUnit::Bytes, cursor)}},
      m_commands(new DataTable(
          "commands", "Commands",
          {{"Command", 10}, {"Calls", 6, kRightAligned}, {"", 20}, {"Time a call", 7, kRightAligned}})),
      m_errors(new DataTable("errors", "Errors", {{"Error", 10}, {"Replies", 6, kRightAligned}, {"", 27}})),
      m_slowLog(new DataTable("slowLog", "Slow log",
                              {{"When", 8}, {"Command", 8}, {"Key", 22}, {"Took", 5, kRightAligned}})),
      m_info(new QPlainTextEdit) {
    auto* choice = new Segmented("Node details", {"Charts", "Commands", "Errors", "Slow log", "INFO"});
    addTool(choice);
    m_info->setObjectName("info");
    m_info->setAccessibleName("The node's reply to INFO");
    m_info->setReadOnly(true);
    m_info->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_info->setFont(fontOf(TextStyle::Code));
    m_info->setPlaceholderText("This node has not answered INFO yet.");
    const auto chart = [this](int index) { return Placed(m_charts[index].second, 1); };
    m_tabs->addWidget(boxed(column({row({chart(0), chart(1)}, 28), row({chart(2), chart(3)}, 28)})));
    for (QWidget* page : std::initializer_list<QWidget*>{m_commands, m_errors, m_slowLog, m_info}) {
        m_tabs->addWidget(page);
    }
    body()->addWidget(m_problem);
    body()->addWidget(m_tabs, 1);
    connect(choice, &Segmented::chosen, m_tabs, &QStackedWidget::setCurrentIndex);
    connect(choice, &Segmented::chosen, this, &NodeCard::tabChosen);
}

void NodeCard::setNode(const Observation& observation, const Node& node) {
    const NodeStatus& status = observation.state->statusOf(node.id);
    QStringList facts{qs(roleName(node.role))};
    if (status.lastInfo) {
        facts << qs(status.lastInfo->version().toString());
    }
    if (const Figure uptime = status.figure("uptime_in_seconds")) {
        facts << qs("up for " + formatDuration(plausibleDuration(uptime)));
    }
    setTitle(qs(node.name()));
    setSubtitle((facts << qs(node.id)).join(" · "));
    m_problem->say(status.up()                    ? Token::Warning
                   : unpolled(*observation.state) ? Token::Accent
                                                  : Token::Danger,
                   qs(status.problem));

    const QString noRates = "Rates need two answers in a row from this node.";
    switch (static_cast<Tab>(m_tabs->currentIndex())) {
    case Tab::Charts:
        showCharts(observation, node);
        break;
    case Tab::Commands:
        m_commands->setRows(status.rates ? rateRows(status.rates->commands, true) : std::vector<TableRow>());
        m_commands->setEmptyText(status.rates ? "No client ran a command since the last poll." : noRates);
        break;
    case Tab::Errors:
        m_errors->setRows(status.rates ? rateRows(status.rates->errorCodes, false) : std::vector<TableRow>());
        m_errors->setEmptyText(status.rates ? "No error replies since the last poll." : noRates);
        break;
    case Tab::SlowLog:
        showSlowLog(status);
        break;
    case Tab::Info:
        showInfo(status);
        break;
    }
}

void NodeCard::showCharts(const Observation& observation, const Node& node) {
    for (const auto& [metric, chart] : m_charts) {
        chart->setVisible(metric != Metric::Lag || node.isReplica());
        chart->setData(nodeChart(observation, node.id, metric, m_cursor.reach(observation.state->time)));
    }
}

void NodeCard::showSlowLog(const NodeStatus& status) {
    std::vector<TableRow> rows;
    for (const SlowCommand& slow : status.slowLog ? *status.slowLog : std::vector<SlowCommand>()) {
        const QString when =
            QDateTime::fromMSecsSinceEpoch(slow.time.time_since_epoch() / 1ms).toString("d MMM HH:mm:ss");
        rows.push_back({when + qs(formatDuration(slow.duration)),
                        0,
                        {{when},
                         {qs(printable(slow.command))},
                         {qs(printable(slow.key))},
                         {qs(formatDuration(slow.duration))}}});
    }
    m_slowLog->setRows(std::move(rows));
    m_slowLog->setEmptyText(status.slowLog
                                ? "The slow log is empty."
                                : "The slow log has not been read. It needs a node that answers, and a "
                                  "user who may run SLOWLOG GET.");
}

void NodeCard::showInfo(const NodeStatus& status) {
    // New text would take away what the user is about to copy.
    if (m_info->hasFocus() && m_info->textCursor().hasSelection()) {
        return;
    }
    const int place = m_info->verticalScrollBar()->value();
    m_info->setPlainText(status.lastInfo ? qs(status.lastInfo->text()) : QString());
    m_info->verticalScrollBar()->setValue(place);
}

} // namespace slotscope
