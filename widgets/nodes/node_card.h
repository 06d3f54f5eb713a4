#pragma once

#include "widgets/parts/card.h"
#include "widgets/parts/view_context.h"

#include "series/observation.h"

class QPlainTextEdit;
class QStackedWidget;

namespace slotscope {

class Notice;
class DataTable;
class TimeChart;

/// All that is known of one node, a tab at a time.
class NodeCard : public Card {
    Q_OBJECT
public:
    explicit NodeCard(TimeCursor& cursor);

    void setNode(const Observation& observation, const Node& node);

Q_SIGNALS:
    /// Its view answers with setNode().
    void tabChosen();

private:
    enum class Tab { Charts, Commands, Errors, SlowLog, Info };

    void showCharts(const Observation& observation, const Node& node);
    void showSlowLog(const NodeStatus& status);
    void showInfo(const NodeStatus& status);

    TimeCursor& m_cursor;
    Notice* m_problem;
    QStackedWidget* m_tabs;
    std::vector<std::pair<Metric, TimeChart*>> m_charts;
    DataTable* m_commands;
    DataTable* m_errors;
    DataTable* m_slowLog;
    QPlainTextEdit* m_info;
};

} // namespace slotscope
