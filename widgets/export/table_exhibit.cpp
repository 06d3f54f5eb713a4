#include "widgets/export/table_exhibit.h"

#include "cluster/text.h"
#include "series/privacy.h"
#include "widgets/export/exportable.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/exhibit_table.h"

namespace slotscope {
namespace {

/// What a cell sorts by is its figure only if the cell says that number.
Figure figureOfCell(const Cell& cell) {
    if (!cell.order || !cell.aside.isEmpty()) {
        return std::nullopt;
    }
    const std::string text = QString(cell.text).remove("≈").trimmed().toStdString();
    const bool says =
        std::ranges::any_of(std::array{formatCount, formatCompact, formatRate, formatBytes, formatPercent},
                            [&](const auto format) { return format(cell.order) == text; });
    return says ? cell.order : std::nullopt;
}

void hideScriptErrorsIn(Exhibit& exhibit, const Observation& source) {
    const auto column = std::ranges::find(exhibit.headings, "Error");
    if (column == exhibit.headings.end()) {
        return;
    }
    const StatePtr cleaned = withoutSecrets(source).state;
    std::map<std::string, std::string> names;
    for (std::size_t node = 0; node < cleaned->statuses.size(); ++node) {
        const auto& rates = source.state->statuses[node].rates;
        for (std::size_t index = 0; rates && index < rates->errorCodes.size(); ++index) {
            names[printable(rates->errorCodes[index].name)] =
                cleaned->statuses[node].rates->errorCodes[index].name;
        }
    }
    for (Exhibit::Row& line : exhibit.rows) {
        std::string& text = line.cells[column - exhibit.headings.begin()].text;
        text = names.contains(text) ? names[text] : text;
    }
}

} // namespace

Exhibit exhibitOfRows(const std::vector<TableColumn>& columns, const std::vector<TableRow>& rows) {
    Exhibit exhibit;
    exhibit.rows.resize(rows.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const QString& title = columns[index].title;
        const bool named = title == "Key";
        const auto drawn = [&](const TableRow& line) {
            return line.cells[index].bar || line.cells[index].trend;
        };
        const auto worded = [&](const TableRow& line) { return !line.cells[index].text.isEmpty(); };
        if (std::ranges::none_of(rows, worded) && (title.isEmpty() || std::ranges::any_of(rows, drawn))) {
            continue;
        }
        (named ? exhibit.nameHeading : exhibit.headings.emplace_back()) = title.toStdString();
        for (std::size_t line = 0; line < rows.size(); ++line) {
            const Cell& cell = rows[line].cells[index];
            if (!named) {
                exhibit.rows[line].cells.push_back(
                    {(cell.text + " " + cell.aside).trimmed().toStdString(), figureOfCell(cell)});
            } else if (!cell.text.isEmpty()) {
                exhibit.rows[line].name = PrivateName{PrivateName::Kind::Key, cell.text.toStdString()};
            }
        }
    }
    return exhibit;
}

Exhibit exportedExhibit(DataTable& table, const Observation& source, bool withKeyNames) {
    const auto* evidence = enclosing<ExhibitTable>(&table);
    const Exhibit shown = evidence != nullptr
                              ? evidence->exhibit()
                              : exhibitOfRows(table.contents().columns(), table.contents().rows());
    Exhibit exported = withKeyNames ? shown : withAliases(shown, source);
    hideScriptErrorsIn(exported, source);
    return exported;
}

} // namespace slotscope
