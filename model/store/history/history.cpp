#include "store/history/history.h"

#include "series/thinning.h"
#include "store/diagnosis_json.h"
#include "store/history/timeline_reader.h"
#include "store/state_json.h"

#include <QDir>

#include <mutex>

namespace slotscope {
namespace history {
namespace {

/// A recording that goes on has stored its last moment at most this long ago.
constexpr Duration kWritingLag = 70s;
constexpr int kMostRangeEvents = 5000;
constexpr auto kNothingRecorded = "Nothing has been recorded of this cluster.";

/// Runs `work` on one unchanging view of the file; `empty` stands for a history without tables.
template <class Value, class Work>
Result<Value> reading(const std::filesystem::path& path, const Result<Value>& empty, Work work) {
    return guarded(path, "cannot be read", [&]() -> Result<Value> {
        if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
            return empty;
        }
        const Database database(path);
        const Database::Transaction transaction(database, Database::Transaction::Kind::Reading);
        return hasTables(database) ? work(database) : empty;
    });
}

std::optional<Chunk> chunkUpTo(const Database& database, TimePoint time) {
    const auto found =
        chunksWhere(database, "last = (SELECT max(last) FROM chunks WHERE last <= ?)", {millis(time)});
    return found.empty() ? std::nullopt : std::optional(found.front());
}

Result<Chunk> chunkShowing(const Database& database, TimePoint time) {
    const auto before = chunkUpTo(database, time);
    const auto after =
        chunksWhere(database, "last = (SELECT min(last) FROM chunks WHERE last > ?)", {millis(time)});
    // A poll stands for its second, so that a time as it is printed finds the last moment before a gap.
    if (before &&
        (time - timeOf(before->last) < 1s || (after.empty() ? time - timeOf(before->last) <= kWritingLag
                                                            : after.front().first == before->last))) {
        return *before;
    }
    if (!before && after.empty()) {
        return badInput(kNothingRecorded);
    }
    return badInput(
        "Nothing was recorded at {}: recording {}{}{}.", formatTime(time),
        before ? "stopped at " + formatTime(timeOf(before->last)) : "",
        before && !after.empty() ? " and " : "",
        after.empty() ? "" : (before ? "went on at " : "began at ") + formatTime(timeOf(after.front().last)));
}

Observation readMoment(const Database& database, const Chunk& chunk, TimePoint from, SlotFrameCache& cache) {
    const Field moment = momentAt(database, chunk.last);
    const auto state = std::make_shared<ClusterState>(readState(moment["state"], Origin::Kind::Past));
    const TimeRange range{from, timeOf(chunk.last)};
    const auto chunks = chunksWhere(database, "last BETWEEN ? AND ?", {millis(from), chunk.last});
    std::vector<SlotFrame> slotFrames = readSlotFrames(database, range, cache);
    if (state->slots.keys.available()) {
        SlotData newest = state->slots;
        // A sample is of an earlier moment, whose frame has it.
        newest.traffic =
            newest.traffic.unit() == SlotMetric::Unit::CommandsPerSecond ? SlotMetric() : newest.traffic;
        slotFrames.push_back(SlotFrame::of(state->time, newest));
    }
    return {state,
            {readFrames(database, chunks, range, *state, chunk.run),
             readEvents(database, range, kMostRangeEvents), std::move(slotFrames)},
            std::make_shared<Diagnosis>(readDiagnosis(moment["diagnosis"]))};
}

Timeline::Frames overviewFrames(std::span<const Chunk> chunks, int points) {
    Timeline::Frames frames;
    Timeline::Frames span;
    for (auto chunk = chunks.begin(); chunk != chunks.end(); ++chunk) {
        span.push_back(std::make_shared<const Frame>(chunk->overview));
        const auto next = chunk + 1;
        if (next == chunks.end() || next->first != chunk->last) {
            const Duration bucket =
                (timeOf(chunks.back().last) - timeOf(chunks.front().first)) / std::max(1, points) + 1ms;
            std::ranges::move(thinned(std::exchange(span, {}), bucket), std::back_inserter(frames));
            if (next != chunks.end()) {
                frames.push_back(gapAfter(*frames.back()));
            }
        }
    }
    return frames;
}

/// How many of a file's nodes are this cluster's; zero unless that is half of either. Nothing if it is
/// unreadable.
std::optional<int> sharedNodes(const std::filesystem::path& path, const Topology& topology) {
    const auto shared =
        reading<int>(path, badInput(kNothingRecorded), [&](const Database& database) -> Result<int> {
            int stored = 0;
            int known = 0;
            database.run("SELECT id FROM nodes", {}, [&](const QSqlQuery& row) {
                ++stored;
                known += topology.find(row.value(0).toString().toStdString()) != nullptr ? 1 : 0;
            });
            if (stored == 0) {
                return badInput(kNothingRecorded);
            }
            // A node that was moved from one cluster to another keeps its id.
            return 2 * known >= std::min(stored, static_cast<int>(topology.nodes().size())) ? known : 0;
        });
    return shared ? std::optional(*shared) : std::nullopt;
}

} // namespace
} // namespace history

struct History::Cache {
    Observation read(const Database& database, const history::Chunk& chunk, TimePoint from) {
        const std::scoped_lock lock(mutex);
        return history::readMoment(database, chunk, from, slotFrames);
    }

    std::mutex mutex;
    history::SlotFrameCache slotFrames;
};

std::vector<TimeRange> HistoryOverview::gaps() const {
    std::vector<TimeRange> between;
    for (std::size_t index = 1; index < spans.size(); ++index) {
        between.push_back({spans[index - 1].to, spans[index].from});
    }
    return between;
}

std::filesystem::path History::locate(const std::filesystem::path& folder, const Topology& topology) {
    std::pair<int, std::filesystem::path> best;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.sqlite"}, QDir::Files, QDir::Name)) {
        // One that cannot be read is known by its name, so that its fault is told and not passed over.
        const int named = topology.find(file.baseName().left(40).toStdString()) != nullptr ? 1 : 0;
        const int shared = history::sharedNodes(file.filesystemFilePath(), topology).value_or(named);
        best = shared > best.first ? std::pair(shared, file.filesystemFilePath()) : best;
    }
    std::string name = topology.nodes().empty() ? "" : std::ranges::min(topology.nodes(), {}, &Node::id).id;
    for (std::error_code error;
         best.first == 0 && std::filesystem::exists(folder / (name + ".sqlite"), error);) {
        name += '+';
    }
    return best.first > 0 ? best.second : folder / (name + ".sqlite");
}

bool History::isDatabase(const std::filesystem::path& path) {
    QFile file(path);
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) && file.open(QIODevice::ReadOnly) &&
           file.read(15) == "SQLite format 3";
}

History::History(std::filesystem::path path) : m_path(std::move(path)), m_cache(std::make_unique<Cache>()) {}

History::~History() = default;

Result<HistoryOverview> History::overview(TimeRange range, int points) const {
    using namespace history;
    return reading<HistoryOverview>(m_path, HistoryOverview(), [&](const Database& database) {
        HistoryOverview overview;
        std::vector<Chunk> within;
        for (const Chunk& chunk : chunksWhere(database, "1")) {
            if (overview.spans.empty() || overview.spans.back().to != timeOf(chunk.first)) {
                overview.spans.push_back({timeOf(chunk.last)});
            }
            overview.spans.back().to = timeOf(chunk.last);
            if (chunk.last >= millis(range.from) && chunk.last <= millis(range.to)) {
                within.push_back(chunk);
                overview.moments.push_back(timeOf(chunk.last));
            }
        }
        overview.timeline = {overviewFrames(within, points), readEvents(database, range, kMostRangeEvents)};
        return overview;
    });
}

Result<Observation> History::at(TimePoint time) const {
    return history::reading<Observation>(
        m_path, badInput(history::kNothingRecorded), [&](const Database& database) {
            return history::chunkShowing(database, time).map([&](const history::Chunk& chunk) {
                return m_cache->read(database, chunk, history::timeOf(chunk.last) - Timeline::kSpan);
            });
        });
}

Result<Observation> History::over(TimeRange range) const {
    if (range.from > range.to) {
        return badInput("The range ends at {}, before it begins.", formatTime(range.to));
    }
    return history::reading<Observation>(
        m_path, badInput(history::kNothingRecorded), [&](const Database& database) -> Result<Observation> {
            const auto chunk = history::chunkUpTo(database, range.to);
            if (!chunk || chunk->last < history::millis(range.from)) {
                return badInput("No moment was recorded between {} and {}.", formatTime(range.from),
                                formatTime(std::min(range.to, currentTime())));
            }
            return m_cache->read(database, *chunk, range.from);
        });
}

Timeline History::leadingUpTo(const ClusterState& state) const {
    using namespace history;
    const auto read = [&](const Database& database) {
        TimeRange range{state.time - Timeline::kSpan, state.time};
        auto chunks = chunksWhere(database, "last BETWEEN ? AND ?", {millis(range.from), millis(range.to)});
        if (chunks.empty() || state.time - timeOf(chunks.back().last) > kWritingLag) {
            return Timeline();
        }
        // Nobody saw what happened in a gap, so no trend may reach across one.
        const auto start = std::ranges::find_if(chunks.rbegin(), chunks.rend() - 1,
                                                [](const Chunk& chunk) { return chunk.first == chunk.last; });
        chunks.erase(chunks.begin(), start.base() - 1);
        range.from = std::max(range.from, timeOf(chunks.front().first));
        return Timeline(readFrames(database, chunks, range, state, 0),
                        readEvents(database, range, kMostRangeEvents));
    };
    return reading<Timeline>(m_path, Timeline(), read).value_or(Timeline());
}

} // namespace slotscope
