#include "store/csv.h"

#include "cluster/text.h"
#include "series/privacy.h"
#include "store/timeline_json.h"

#include <cmath>
#include <ranges>

namespace slotscope {
namespace {

std::string csvText(std::string_view text) {
    const std::string_view start = trimmed(text).substr(0, 1);
    const auto number = parseNumber<double>(text);
    const bool formula = start.find_first_of("=+-@") == 0 && !(number && std::isfinite(*number));
    std::string cell = formula ? "'" : "";
    for (const char c : text) {
        cell.append(c == '"' ? 2 : 1, c);
    }
    // Semicolons too, at which spreadsheets split in many countries.
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

template <class Number>
std::string csvNumber(Number value) {
    return std::isfinite(value) ? fmt::format("{}", value) : "";
}

std::vector<std::string> exhibitRow(const Exhibit& exhibit, const Exhibit::Row& row) {
    std::vector<std::string> cells{row.name ? printable(row.name->bytes) : ""};
    std::vector<std::string_view> estimates;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const auto& [text, value] = row.cells[column];
        cells.push_back(value ? csvNumber(*value) : text == formatCount({}) ? "" : text);
        if (value && text.starts_with("≈")) {
            estimates.emplace_back(exhibit.headings.at(column));
        }
    }
    cells.push_back(row.bar ? csvNumber(*row.bar) : "");
    cells.push_back(fmt::format("{}", fmt::join(estimates, ", ")));
    return cells;
}

std::vector<CsvSeries> everySeries(const Timeline& timeline) {
    std::set<SeriesKey> keys;
    const Columns* columns = nullptr;
    for (const auto& frame : timeline.frames()) {
        if (std::exchange(columns, frame->columns.get()) != frame->columns.get()) {
            std::ranges::copy(*columns | std::views::keys, std::inserter(keys, keys.end()));
        }
    }
    std::vector<CsvSeries> series;
    std::ranges::transform(keys, std::back_inserter(series), [](const SeriesKey& key) {
        return CsvSeries{
            fmt::format("{} {}", key.subject, kMetricNames.at(static_cast<std::size_t>(key.metric))), key};
    });
    return series;
}

} // namespace

std::string tableCsv(const std::vector<std::string>& headings,
                     const std::vector<std::vector<std::string>>& rows) {
    std::string csv;
    const auto add = [&](const std::vector<std::string>& cells) {
        fmt::format_to(std::back_inserter(csv), "{}\n",
                       fmt::join(cells | std::views::transform(csvText), ","));
    };
    add(headings);
    std::ranges::for_each(rows, add);
    return csv;
}

std::string exhibitCsv(const Exhibit& exhibit, const Observation& source, bool withKeyNames) {
    const Exhibit exported = withKeyNames ? exhibit : withAliases(exhibit, source);
    std::vector<std::string> headings{exported.nameHeading};
    headings.insert(headings.end(), exported.headings.begin(), exported.headings.end());
    headings.push_back(exported.barHeading);
    std::vector<std::vector<std::string>> rows;
    std::ranges::transform(exported.rows, std::back_inserter(rows),
                           [&](const Exhibit::Row& row) { return exhibitRow(exported, row); });
    headings.emplace_back(
        std::ranges::any_of(rows, [](const auto& row) { return !row.back().empty(); }) ? "Estimated" : "");
    // The name, the bar and the estimates are left out where there are none.
    for (const std::size_t column : {headings.size() - 1, headings.size() - 2, std::size_t{0}}) {
        if (headings[column].empty()) {
            const auto drop = [column](auto& cells) {
                cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(column));
            };
            drop(headings);
            std::ranges::for_each(rows, drop);
        }
    }
    return tableCsv(headings, rows);
}

std::string seriesCsv(const Timeline& timeline, std::vector<CsvSeries> series, TimePoint since,
                      TimePoint until) {
    if (series.empty()) {
        series = everySeries(timeline);
    }
    std::vector<std::string> headings{"time"};
    std::vector<std::vector<std::string>> rows;
    bool ranges = false;
    for (const auto& frame : timeline.frames()) {
        if (frame->time >= since && frame->time <= until) {
            rows.push_back({toJson(frame->time).toString().toStdString()});
            ranges = ranges || !frame->high.empty();
        }
    }
    for (const auto& [heading, key] : series) {
        const std::vector<Sample> samples = timeline.series(key, since);
        const auto add = [&](const std::string& name, double Sample::*figure) {
            headings.push_back(name);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                rows[row].push_back(csvNumber(static_cast<float>(samples[row].*figure)));
            }
        };
        add(ranges ? heading + " min" : heading, &Sample::low);
        if (ranges) {
            add(heading + " max", &Sample::high);
        }
    }
    return tableCsv(headings, rows);
}

std::string slotsCsv(const ClusterState& state) {
    const auto cell = [](Figure value) { return value ? csvNumber(std::round(*value * 100) / 100) : ""; };
    const SlotData& data = state.slots;
    std::vector<std::vector<std::string>> rows;
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        const Node* owner = state.topology->ownerOf(slot);
        rows.push_back({std::to_string(slot), owner != nullptr ? owner->id : "", cell(data.keys.at(slot)),
                        cell(data.memory.at(slot)), cell(data.traffic.at(slot))});
    }
    return tableCsv({"slot", "owner", "keys", "memory", "traffic"}, rows);
}

Result<> saveCsv(const std::string& csv, const std::filesystem::path& path) {
    return writeFile(path, "\xef\xbb\xbf" + csv, "table");
}

} // namespace slotscope
