#include "widgets/parts/data_table.h"

#include "widgets/parts/card.h"
#include "widgets/parts/cell_painter.h"
#include "widgets/parts/controls.h"
#include "widgets/theme/icons.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include <algorithm>
#include <utility>

namespace slotscope {
namespace {

constexpr int kHeaderHeight = 26;
constexpr int kMostRowsUnfiltered = 12;

} // namespace

DataTable::DataTable(const QString& objectName, const QString& purpose, std::vector<TableColumn> columns)
    : m_model(std::move(columns)) {
    setObjectName(objectName);
    setAccessibleName(purpose);
    setModel(&m_model);
    setItemDelegate(new CellPainter(*this));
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
    offerFilter();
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
    horizontalHeader()->setToolTip(
        "Click to sort. In the table, Left and Right sort, and Space turns the order round");
    setAccessibleDescription("Left and Right sort, and Space turns the order round.");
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
        // What is picked from elsewhere has to show.
        if (m_filter && m_model.rowOf(key) < 0) {
            m_filter->clear();
        }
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

void DataTable::offerFilter() {
    const bool isLong = m_model.total() > kMostRowsUnfiltered;
    if (!m_filter && isLong && isVisible()) {
        makeFilter();
    }
    if (m_filter) {
        m_filter->setVisible(isVisible() && (isLong || !m_filter->text().isEmpty()));
    }
}

void DataTable::makeFilter() {
    Card* card = nullptr;
    for (QWidget* outer = parentWidget(); outer != nullptr && card == nullptr;
         outer = outer->parentWidget()) {
        card = dynamic_cast<Card*>(outer);
    }
    if (card == nullptr) {
        return;
    }
    m_filter = makeField(objectName() + "Filter", "Filter: " + accessibleName(), "Filter");
    m_filter->setProperty("slim", true);
    m_filter->addAction(iconOf("search"), QLineEdit::LeadingPosition);
    m_filter->setFixedHeight(24);
    m_filter->setMaximumWidth(170);
    // Typing in the table reaches it, so it need not be one more stop for Tab.
    m_filter->setFocusPolicy(Qt::ClickFocus);
    m_filter->installEventFilter(this);
    card->addTool(m_filter);
    connect(this, &QObject::destroyed, m_filter, &QObject::deleteLater);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        const QScopedValueRollback updating(m_updating, true);
        m_model.setFilter(text);
        setCurrentIndex({});
        showPicked();
        scrollToTop();
    });
}

void DataTable::sortByNeighbour(int step) {
    // One place more than there are columns, for the order in which the rows came.
    const int places = m_model.columnCount() + 1;
    int column = m_model.sortColumn();
    do {
        column = (column + 1 + step + places) % places - 1;
    } while (column >= 0 && (isColumnHidden(column) || m_model.columns()[column].title.isEmpty()));
    const bool number = column >= 0 && m_model.columns()[column].kind == TableColumn::Kind::Number;
    sortByColumn(column, number ? Qt::DescendingOrder : Qt::AscendingOrder);
    scrollToTop();
}

void DataTable::pickCurrent() {
    const int line = std::max(currentIndex().row(), 0);
    if (line < m_model.rowCount()) {
        selectionModel()->setCurrentIndex(
            indexOf(m_model.rows()[line].key),
            selectionMode() == NoSelection ? QItemSelectionModel::NoUpdate
                                           : QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

void DataTable::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool plain = (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0;
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool filters = m_filter && m_filter->isVisible();
    if (isSortingEnabled() && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        sortByNeighbour(key == Qt::Key_Left ? -1 : 1);
    } else if (key == Qt::Key_Space && m_model.sortColumn() >= 0) {
        sortByColumn(m_model.sortColumn(), horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder
                                               ? Qt::DescendingOrder
                                               : Qt::AscendingOrder);
    } else if (selectionMode() != NoSelection && !selectionModel()->hasSelection() &&
               (enter || key == Qt::Key_Down)) {
        pickCurrent();
    } else if (filters && key == Qt::Key_Escape && !m_filter->text().isEmpty()) {
        m_filter->clear();
    } else if (filters && plain && key != Qt::Key_Space && !event->text().isEmpty() &&
               event->text().front().isPrint()) {
        m_filter->setFocus();
        m_filter->setText(event->text());
    } else {
        QTableView::keyPressEvent(event);
    }
}

bool DataTable::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_filter || event->type() != QEvent::KeyPress) {
        return QTableView::eventFilter(watched, event);
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Escape) {
        m_filter->clear();
    } else if (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter) {
        pickCurrent();
    } else {
        return false;
    }
    setFocus();
    return true;
}

void DataTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    offerFilter();
}

void DataTable::hideEvent(QHideEvent* event) {
    QTableView::hideEvent(event);
    offerFilter();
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
                         m_model.total() > 0 ? "Nothing matches the filter." : m_emptyText);
    }
}

} // namespace slotscope
