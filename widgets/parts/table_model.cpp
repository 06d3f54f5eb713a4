#include "widgets/parts/table_model.h"

#include "cluster/cluster_state.h"

#include <algorithm>
#include <utility>

namespace slotscope {

Cell Cell::shard(int number) {
    return {.text = number > 0 ? qs(Shard{number}.name()) : "No shard", .order = number, .dot = true};
}

void TableModel::setRows(std::vector<TableRow> rows) {
    m_given = std::move(rows);
    arrange();
}

void TableModel::setFilter(const QString& text) {
    m_filter = text.trimmed();
    arrange();
}

void TableModel::arrange() {
    const auto passes = [this](const Cell& cell) {
        return cell.text.contains(m_filter, Qt::CaseInsensitive) ||
               cell.aside.contains(m_filter, Qt::CaseInsensitive);
    };
    std::vector<TableRow> rows;
    for (const TableRow& line : m_given) {
        if (m_filter.isEmpty() || std::ranges::any_of(line.cells, passes) ||
            (line.shard > 0 && passes(Cell::shard(line.shard)))) {
            rows.emplace_back(line).continues &= m_filter.isEmpty() && m_sortColumn < 0;
        }
    }
    if (m_sortColumn >= 0) {
        std::ranges::stable_sort(rows, [this](const TableRow& first, const TableRow& second) {
            const bool ascending = m_sortOrder == Qt::AscendingOrder;
            const Cell& left = (ascending ? first : second).cells[m_sortColumn];
            const Cell& right = (ascending ? second : first).cells[m_sortColumn];
            return std::tie(left.order, left.text) < std::tie(right.order, right.text);
        });
    }
    const int before = rowCount();
    const int after = static_cast<int>(rows.size());
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        m_rows.insert(m_rows.end(), rows.begin() + before, rows.end());
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_rows.resize(after);
        endRemoveRows();
    }
    m_rows = std::move(rows);
    if (after > 0) {
        Q_EMIT dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
    }
}

void TableModel::setColumns(std::vector<TableColumn> columns) {
    if (std::ranges::equal(columns, m_columns, {}, &TableColumn::title, &TableColumn::title)) {
        m_columns = std::move(columns);
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        return;
    }
    beginResetModel();
    m_columns = std::move(columns);
    m_given.clear();
    m_rows.clear();
    m_sortColumn = -1;
    endResetModel();
}

int TableModel::rowOf(const QString& key) const {
    const auto found = std::ranges::find(m_rows, key, &TableRow::key);
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Cell& cell = m_rows[index.row()].cells[index.column()];
    const auto whole = [&] { return (cell.text + " " + cell.aside).trimmed(); };
    switch (role) {
    case Qt::DisplayRole:
        return whole();
    case Qt::ToolTipRole:
        return plainTip(cell.tip.isEmpty() ? whole() : cell.tip);
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const TableColumn& column = m_columns[section];
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>((column.kind == TableColumn::Kind::Number ? Qt::AlignRight : Qt::AlignLeft) |
                                Qt::AlignVCenter);
    }
    const QString mark = section != m_sortColumn ? "" : m_sortOrder == Qt::AscendingOrder ? " ↑" : " ↓";
    return role == Qt::DisplayRole ? column.title + mark : QVariant();
}

void TableModel::sort(int column, Qt::SortOrder order) {
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

} // namespace slotscope
