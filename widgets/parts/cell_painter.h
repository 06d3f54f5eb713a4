#pragma once

#include <QStyledItemDelegate>

namespace slotscope {

class DataTable;

/// Draws a table's cells: words, a bar or a trend.
class CellPainter : public QStyledItemDelegate {
public:
    explicit CellPainter(DataTable& table);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    DataTable& m_table;
};

} // namespace slotscope
