#pragma once

#include "series/timeline.h"
#include "widgets/parts/text.h"

#include "cluster/units.h"

#include <QAbstractTableModel>

#include <functional>

namespace slotscope {

struct Cell {
    QString text;
    Figure order;  ///< what it sorts by, if not its text
    QString aside; ///< muted, after the text
    Token ink = Token::Text;
    bool dot = false; ///< in the colour of the row's shard, like the bar and the trend
    Figure bar;       ///< 0 to 1, or more where a limit is passed
    std::function<std::vector<Sample>()> trend; ///< asked for only when the cell is drawn
    QString tip;

    static Cell number(Figure value, std::string (*format)(Figure)) { return {qs(format(value)), value}; }
    static Cell shard(int number);
};

struct TableRow {
    QString key; ///< keeps the selection on its row as rows come, go and change places
    int shard = 0;
    std::vector<Cell> cells;
    bool continues = false; ///< it belongs with the row above, so no line parts them
};

struct TableColumn {
    enum class Kind { Text, Number };
    QString title;
    int weight = 10; ///< its share of the width
    Kind kind = Kind::Text;
};

/// Rows that a view builds afresh from each state.
class TableModel : public QAbstractTableModel {
public:
    explicit TableModel(std::vector<TableColumn> columns) : m_columns(std::move(columns)) {}

    /// Never resets the model, so a table keeps its place.
    void setRows(std::vector<TableRow> rows);
    const std::vector<TableRow>& rows() const { return m_rows; }
    const std::vector<TableColumn>& columns() const { return m_columns; }
    /// Under other titles, the rows and the sorting go.
    void setColumns(std::vector<TableColumn> columns);
    /// -1 if no row has it.
    int rowOf(const QString& key) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Holds for later rows too.
    void sort(int column, Qt::SortOrder order) override;

private:
    std::vector<TableColumn> m_columns;
    std::vector<TableRow> m_rows;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace slotscope
