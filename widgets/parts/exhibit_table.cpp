#include "widgets/parts/exhibit_table.h"

#include "widgets/parts/data_table.h"

namespace slotscope {
namespace {

constexpr int kCellPadding = 20;

int shardOfRow(const ClusterState& state, const Exhibit::Row& row) {
    const Node* owner = row.node.empty() && row.slot ? state.topology->ownerOf(*row.slot) : nullptr;
    const Shard* shard = state.shardOf(owner != nullptr ? owner->id : row.node);
    return shard != nullptr ? shard->number : 0;
}

std::vector<TableRow> exhibitRows(const Exhibit& exhibit, const ClusterState& state) {
    std::vector<TableRow> rows;
    for (const Exhibit::Row& source : exhibit.rows) {
        TableRow line{QString::number(rows.size()), shardOfRow(state, source)};
        if (!exhibit.nameHeading.empty()) {
            line.cells.push_back({source.name ? qs(source.name->shown()) : "–"});
        }
        for (const Exhibit::Cell& cell : source.cells) {
            line.cells.push_back({qs(cell.text), cell.value});
        }
        if (!exhibit.barHeading.empty()) {
            line.cells.push_back({.order = source.bar,
                                  .bar = source.bar,
                                  .tip = qs(exhibit.barHeading + ": " + formatPercent(source.bar))});
        }
        line.cells.front().dot = line.shard > 0;
        rows.push_back(std::move(line));
    }
    return rows;
}

/// Each weighs the pixels that it needs.
std::vector<TableColumn> exhibitColumns(const Exhibit& exhibit, const std::vector<TableRow>& rows) {
    constexpr int kWidestText = 340;
    constexpr int kMeasuredRows = 30;
    std::vector<std::string> headings = exhibit.headings;
    if (!exhibit.nameHeading.empty()) {
        headings.insert(headings.begin(), exhibit.nameHeading);
    }
    const QFontMetrics body(fontOf(TextStyle::Body));
    const QFontMetrics caption(fontOf(TextStyle::Caption));
    std::vector<TableColumn> columns;
    for (const std::string& heading : headings) {
        int pixels = caption.horizontalAdvance(qs(heading));
        bool number = false;
        for (const TableRow& line : rows | std::views::take(kMeasuredRows)) {
            const Cell& cell = line.cells[columns.size()];
            pixels = std::max(pixels, body.horizontalAdvance(cell.text) + (cell.dot ? 16 : 0));
            number = number || cell.order || cell.text == "–";
        }
        number = number && !columns.empty();
        columns.push_back({qs(heading), std::min(pixels, kWidestText) + kCellPadding,
                           number ? TableColumn::Kind::Number : TableColumn::Kind::Text});
    }
    if (!exhibit.barHeading.empty()) {
        const QString heading = qs(exhibit.barHeading);
        columns.push_back({heading, std::max(60, caption.horizontalAdvance(heading)) + kCellPadding});
    }
    return columns;
}

} // namespace

ExhibitTable::ExhibitTable(Navigation& navigation)
    : m_navigation(navigation), m_table(new DataTable({}, {}, {{}})),
      m_note(paragraph({}, TextStyle::Caption)) {
    m_table->setSelectionMode(DataTable::NoSelection);
    m_table->setRowHeight(27);
    m_table->allowSorting();
    m_note->setObjectName("exhibitNote");
    fill(this, column({{m_table, 1}, m_note}, 6))->addStretch(0);
    connect(m_table, &DataTable::clicked, this, &ExhibitTable::follow);
    connect(m_table, &DataTable::activated, this, &ExhibitTable::follow);
}

void ExhibitTable::setExhibit(Exhibit exhibit, const ClusterState& state) {
    std::vector<TableRow> rows = exhibitRows(exhibit, state);
    std::vector<TableColumn> columns = exhibitColumns(exhibit, rows);
    const std::vector<TableColumn>& before = m_table->contents().columns();
    if (std::ranges::equal(columns, before, {}, &TableColumn::title, &TableColumn::title)) {
        // Columns only widen, so that they stand still as the figures change.
        for (std::size_t index = 0; index < columns.size(); ++index) {
            columns[index].weight = std::max(columns[index].weight, before[index].weight);
        }
    }
    m_exhibit = std::move(exhibit);
    m_table->setObjectName(qs(m_exhibit.title));
    m_table->setAccessibleName(qs(m_exhibit.title));
    m_table->setColumns(std::move(columns));
    m_table->setRows(std::move(rows));
    m_table->setVisible(!m_exhibit.rows.empty());
    const bool leads = std::ranges::any_of(
        m_exhibit.rows, [](const Exhibit::Row& line) { return line.slot || !line.node.empty(); });
    m_table->viewport()->setCursor(leads ? Qt::PointingHandCursor : Qt::ArrowCursor);
    const std::string lead = m_exhibit.omitted > 0
                                 ? fmt::format("And {} more. ", formatCount(m_exhibit.omitted))
                             : m_exhibit.rows.empty() && m_exhibit.note.empty() ? "Nothing to list."
                                                                                : "";
    m_note->setText(qs(lead + m_exhibit.note));
    m_note->setVisible(!m_note->text().isEmpty());
    showColumns();
}

void ExhibitTable::fitRows(int most) {
    m_table->setFixedHeight(m_table->heightFor(std::min(m_table->contents().total(), most)));
}

int ExhibitTable::naturalWidth() const {
    int pixels = 0;
    for (const TableColumn& column : m_table->contents().columns()) {
        pixels += std::ranges::count(m_leftOut, column.title.toStdString()) > 0 ? 0 : column.weight;
    }
    return pixels;
}

void ExhibitTable::showColumns() {
    const std::vector<TableColumn>& columns = m_table->contents().columns();
    // The bar repeats a figure, so it gives way where the figures would be cut short.
    const bool barFits = m_exhibit.barHeading.empty() || naturalWidth() <= width();
    for (int index = 0; index < std::ssize(columns); ++index) {
        m_table->setColumnShown(index,
                                std::ranges::count(m_leftOut, columns[index].title.toStdString()) == 0 &&
                                    (barFits || index + 1 < std::ssize(columns)));
    }
}

void ExhibitTable::follow(const QModelIndex& index) {
    if (!index.isValid()) {
        return;
    }
    const Exhibit::Row line = m_exhibit.rows[m_table->contents().rows()[index.row()].key.toInt()];
    const bool onNode = m_table->contents().columns()[index.column()].title == "Node";
    if (line.slot && (!onNode || line.node.empty())) {
        Q_EMIT m_navigation.slotWanted(*line.slot);
    } else if (!line.node.empty()) {
        Q_EMIT m_navigation.nodeWanted(line.node);
    }
}

ExhibitCard::ExhibitCard(Navigation& navigation) : Card({}), m_table(new ExhibitTable(navigation)) {
    body()->addWidget(m_table, 1);
}

void ExhibitCard::setExhibit(Exhibit exhibit, const ClusterState& state) {
    setTitle(qs(exhibit.title));
    m_table->setExhibit(std::move(exhibit), state);
}

} // namespace slotscope
