#pragma once

#include "series/observation.h"

#include <filesystem>

namespace slotscope {

// CSV with commas and quotes. Text that a spreadsheet would run as a formula gets an apostrophe before it,
// and an unknown figure is an empty cell.

/// Text as it is shown. Take key names in it from withAliases().
std::string tableCsv(const std::vector<std::string>& headings,
                     const std::vector<std::vector<std::string>>& rows);

/// Figures as plain numbers in their base unit; a last column names those that are estimates. `source` is
/// what the exhibit was made from, and gives its key names their aliases.
std::string exhibitCsv(const Exhibit& exhibit, const Observation& source, bool withKeyNames = false);

struct CsvSeries {
    std::string heading;
    SeriesKey key;
};

/// A row a frame, with its time in UTC. If any was thinned, each series has a minimum and a maximum. Without
/// `series`, all that the timeline has.
std::string seriesCsv(const Timeline& timeline, std::vector<CsvSeries> series = {}, TimePoint since = {},
                      TimePoint until = TimePoint::max());

/// A row a slot: its owner's id, and its keys, memory and traffic.
std::string slotsCsv(const ClusterState& state);

/// Atomically, and with the byte order mark that Excel needs to read UTF-8.
Result<> saveCsv(const std::string& csv, const std::filesystem::path& path);

} // namespace slotscope
