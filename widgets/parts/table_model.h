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
    bool repeats = false; ///< the cell above, so it is not drawn in a row that continues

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
    /// Those that pass the filter, as sorted.
    const std::vector<TableRow>& rows() const { return m_rows; }
    /// With those that the filter holds back.
    int total() const { return static_cast<int>(m_given.size()); }
    /// Keeps the rows that have this text in a cell. Holds for later rows too.
    void setFilter(const QString& text);
    int sortColumn() const { return m_sortColumn; }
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
    void arrange();

    std::vector<TableColumn> m_columns;
    std::vector<TableRow> m_given;
    std::vector<TableRow> m_rows;
    QString m_filter;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace slotscope
