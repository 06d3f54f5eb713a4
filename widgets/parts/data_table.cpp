#include "widgets/parts/data_table.h"

#include "widgets/charts/sparkline.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace slotscope {
namespace {

constexpr int kHeaderHeight = 26;

void paintBar(QPainter& painter, const QRectF& room, double share, int shard) {
    QRectF bar(room.left(), room.center().y() - 2.5, room.width(), 5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(Token::Border));
    painter.drawRoundedRect(bar, 2.5, 2.5);
    bar.setWidth(bar.width() * std::clamp(share, 0.0, 1.0));
    painter.setBrush(share > 1   ? colorOf(Token::Danger)
                     : shard > 0 ? shardColor(shard)
                                 : colorOf(Token::Accent));
    painter.drawRoundedRect(bar, 2.5, 2.5);
}

void paintWords(QPainter& painter, QRect room, const Cell& cell, bool number) {
    const QFontMetrics metrics = painter.fontMetrics();
    const int gap = cell.aside.isEmpty() || cell.text.isEmpty() ? 0 : 6;
    const int textWidth = metrics.horizontalAdvance(cell.text) + gap;
    if (number) {
        room.setLeft(
            std::max(room.left(), room.right() - textWidth - metrics.horizontalAdvance(cell.aside) - 1));
    }
    painter.setPen(colorOf(cell.ink));
    painter.drawText(room, Qt::AlignVCenter, metrics.elidedText(cell.text, Qt::ElideRight, room.width()));
    room.setLeft(room.left() + textWidth);
    painter.setPen(colorOf(Token::Muted));
    painter.drawText(room, Qt::AlignVCenter, metrics.elidedText(cell.aside, Qt::ElideRight, room.width()));
}

class CellPainter : public QStyledItemDelegate {
public:
    explicit CellPainter(DataTable* table) : QStyledItemDelegate(table), m_table(table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const TableRow& line = m_table->contents().rows()[index.row()];
        const Cell& cell = line.cells[index.column()];
        const QRect& box = option.rect;
        painter->save();
        painter->fillRect(
            box, colorOf(option.state.testFlag(QStyle::State_Selected) ? Token::Selected : Token::Surface));
        if (!line.continues) {
            painter->fillRect(box.left(), box.top(), box.width(), 1, colorOf(Token::Border));
        }
        if (box.left() == 0 && m_table->hasFocus() && m_table->currentIndex().row() == index.row()) {
            painter->fillRect(box.left(), box.top(), 2, box.height(), colorOf(Token::Accent));
        }
        painter->setRenderHint(QPainter::Antialiasing);
        QRect room = box.adjusted(8, 1, -8, 0);
        if (cell.dot) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(shardColor(line.shard));
            painter->drawRoundedRect(QRectF(room.left(), room.center().y() - 4, 9, 9), 3, 3);
            room.setLeft(room.left() + 16);
        }
        if (cell.bar) {
            paintBar(*painter, room, *cell.bar, line.shard);
        } else if (cell.trend) {
            paintSparkline(*painter, room.adjusted(0, 5, 0, -5), cell.trend(), shardColor(line.shard));
        } else {
            paintWords(*painter, room, cell,
                       m_table->contents().columns()[index.column()].kind == TableColumn::Kind::Number);
        }
        painter->restore();
    }

private:
    DataTable* m_table;
};

} // namespace

DataTable::DataTable(const QString& objectName, const QString& purpose, std::vector<TableColumn> columns)
    : m_model(std::move(columns)) {
    setObjectName(objectName);
    setAccessibleName(purpose);
    setModel(&m_model);
    setItemDelegate(new CellPainter(this));
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setFixedHeight(kHeaderHeight);
    setRowHeight(30);
}

void DataTable::setRows(std::vector<TableRow> rows) {
    const QScopedValueRollback updating(m_updating, true);
    m_model.setRows(std::move(rows));
    showPicked();
    if (std::exchange(m_toReveal, false)) {
        scrollTo(indexOf(m_picked));
    }
}

void DataTable::setColumns(std::vector<TableColumn> columns) {
    m_model.setColumns(std::move(columns));
    fitColumns();
}

void DataTable::setEmptyText(const QString& text) {
    m_emptyText = text;
    viewport()->update();
}

void DataTable::setRowHeight(int pixels) {
    verticalHeader()->setDefaultSectionSize(pixels);
}

void DataTable::setColumnShown(int column, bool shown) {
    if (isColumnHidden(column) == shown) {
        setColumnHidden(column, !shown);
        fitColumns();
    }
}

void DataTable::allowSorting() {
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    // The model puts an arrow in the title, where it cannot overlap a right-aligned one.
    horizontalHeader()->setSortIndicatorShown(false);
    connect(&m_model, &TableModel::headerDataChanged, this, &DataTable::showPicked);
}

int DataTable::heightFor(int rows) const {
    return kHeaderHeight + rows * verticalHeader()->defaultSectionSize();
}

QModelIndex DataTable::indexOf(const QString& key) const {
    int column = 0;
    while (isColumnHidden(column)) {
        ++column;
    }
    return m_model.index(m_model.rowOf(key), column);
}

void DataTable::setPickedKey(const QString& key) {
    if (std::exchange(m_picked, key) != m_picked) {
        showPicked();
        scrollTo(indexOf(key));
        m_toReveal = !indexOf(key).isValid();
    }
}

void DataTable::showPicked() {
    const QScopedValueRollback updating(m_updating, true);
    const QModelIndex index = indexOf(m_picked);
    if (!index.isValid()) {
        clearSelection();
        return;
    }
    // Following a row that changes places would fight the user's scrolling.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
}

void DataTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (!m_updating) {
        m_picked = selected.isEmpty() ? QString() : m_model.rows()[selected.first().top()].key;
        Q_EMIT picked(QString(m_picked));
    }
}

void DataTable::fitColumns() {
    int total = 0;
    for (int index = 0; index < m_model.columnCount(); ++index) {
        total += isColumnHidden(index) ? 0 : m_model.columns()[index].weight;
    }
    for (int index = 0; index < m_model.columnCount(); ++index) {
        setColumnWidth(index, viewport()->width() * m_model.columns()[index].weight / std::max(total, 1));
    }
}

void DataTable::resizeEvent(QResizeEvent* event) {
    fitColumns();
    QTableView::resizeEvent(event);
}

void DataTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (m_model.rows().empty()) {
        QPainter painter(viewport());
        painter.setPen(colorOf(Token::Muted));
        painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_emptyText);
    }
}

} // namespace slotscope
