#pragma once

#include "widgets/parts/table_model.h"

#include <QTableView>

namespace slotscope {

/// The one kind of table: quiet lines, shard colours, bars and sparklines.
class DataTable : public QTableView {
    Q_OBJECT
public:
    DataTable(const QString& objectName, const QString& purpose, std::vector<TableColumn> columns);

    void setRows(std::vector<TableRow> rows);
    void setColumns(std::vector<TableColumn> columns);
    const TableModel& contents() const { return m_model; }
    /// Shown while there are no rows.
    void setEmptyText(const QString& text);
    void setRowHeight(int pixels);
    /// The columns that show share the width.
    void setColumnShown(int column, bool shown);
    void allowSorting();
    /// The height at which `rows` rows show.
    int heightFor(int rows) const;

    /// In the first column that shows; invalid if no row has that key.
    QModelIndex indexOf(const QString& key) const;
    const QString& pickedKey() const { return m_picked; }
    void setPickedKey(const QString& key);

Q_SIGNALS:
    /// By the user. A Ctrl-click on the picked row gives an empty key.
    void picked(const QString& key);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showPicked();
    void fitColumns();

    TableModel m_model;
    QString m_picked;
    QString m_emptyText;
    bool m_updating = false;
    bool m_toReveal = false; ///< the picked row was not there yet
};

} // namespace slotscope
