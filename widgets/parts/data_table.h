#pragma once

#include "widgets/parts/table_model.h"

#include <QPointer>
#include <QTableView>

class QLineEdit;

namespace slotscope {

/// The one kind of table: quiet lines, shard colours, bars and sparklines. A long one has a filter in the
/// heading of its card, which typing in the table fills.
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
    /// By a click on a heading, or by Left and Right; Space turns the order round.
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
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showPicked();
    void fitColumns();
    void offerFilter();
    void makeFilter();
    void sortByNeighbour(int step);
    /// The row that has the focus, or the first.
    void pickCurrent();

    TableModel m_model;
    QPointer<QLineEdit> m_filter;
    QString m_picked;
    QString m_emptyText;
    bool m_updating = false;
    bool m_toReveal = false; ///< the picked row was not there yet
};

} // namespace slotscope
