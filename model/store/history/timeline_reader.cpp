#include "store/history/timeline_reader.h"

#include "series/thinning.h"
#include "store/timeline_json.h"

#include <QJsonDocument>

namespace slotscope::history {
namespace {

// What a range of days is thinned to, so that its snapshot stays small enough to pass on.
constexpr int kMostOlderFrames = 2000;
constexpr int kMostRangeSlotFrames = 120;

/// Each run of the program numbers the shards afresh, so they are matched by their members.
std::shared_ptr<const Columns> renumbered(const Field& layout, const ClusterState& state) {
    std::map<std::string, std::string> subjects;
    std::set<int> taken;
    const auto match = [&](const Field& item, const Field& member, bool mustServe) {
        const Shard* shard = state.shardOf(member.text());
        const std::string former = SeriesKey::shard(item["number"].integer(1, INT_MAX), {}).subject;
        if (shard != nullptr && (!mustServe || !state.primaryOf(*shard).slots.empty()) &&
            !subjects.contains(former) && taken.insert(shard->number).second) {
            subjects[former] = SeriesKey::shard(shard->number, {}).subject;
        }
    };
    const auto items = layout["shards"].items();
    for (const Field& item : items) {
        match(item, item["primary"], true);
    }
    // A primary that died stays behind without slots, and its shard goes on under a replica.
    for (const Field& item : items) {
        for (const Field& replica :
             item["replicas"].isNull() ? std::vector<Field>() : item["replicas"].items()) {
            match(item, replica, true);
        }
    }
    for (const Field& item : items) {
        match(item, item["primary"], false);
    }
    auto columns = std::make_shared<Columns>();
    const auto stored = readColumns(layout["series"]);
    for (const auto& [key, column] : *stored) {
        const auto found = subjects.find(key.subject);
        const std::string unmatched =
            key.subject.starts_with("shard-") ? "former-" + key.subject : key.subject;
        columns->emplace(SeriesKey{found == subjects.end() ? unmatched : found->second, key.metric}, column);
    }
    return columns;
}

class Layouts {
public:
    Layouts(const Database& database, const ClusterState& state) : m_database(database), m_state(state) {}

    std::shared_ptr<const Columns> columns(LayoutId id, bool otherRun) {
        auto& columns = m_known[{id, otherRun}];
        if (!columns) {
            const Field layout =
                decodeJson(m_database.value("SELECT content FROM layouts WHERE id = ?", {id}).toByteArray());
            columns = otherRun ? renumbered(layout, m_state) : readColumns(layout["series"]);
        }
        return columns;
    }

private:
    const Database& m_database;
    const ClusterState& m_state;
    std::map<std::pair<LayoutId, bool>, std::shared_ptr<const Columns>> m_known;
};

/// Gathers frames, and thins them as they come.
class FrameGatherer {
public:
    FrameGatherer(TimePoint end, Duration span)
        : m_end(end), m_olderBucket(std::max(Timeline::kBucket, span / kMostOlderFrames)) {}

    void add(std::shared_ptr<const Frame> frame) {
        const Duration age = m_end - frame->time;
        const Duration bucket = age > Timeline::kSpan       ? m_olderBucket
                                : age > Timeline::kFineSpan ? Timeline::kBucket
                                                            : 1us;
        if (!m_pending.empty() &&
            m_pending.back()->time.time_since_epoch() / bucket != frame->time.time_since_epoch() / bucket) {
            settle();
        }
        m_bucket = bucket;
        m_pending.push_back(std::move(frame));
    }

    void addGap() {
        settle();
        if (!m_frames.empty()) {
            m_frames.push_back(gapAfter(*m_frames.back()));
        }
    }

    Timeline::Frames finish() {
        settle();
        return std::move(m_frames);
    }

private:
    void settle() {
        std::ranges::move(thinned(std::exchange(m_pending, {}), m_bucket), std::back_inserter(m_frames));
    }

    TimePoint m_end;
    Duration m_olderBucket;
    Duration m_bucket = 1us;
    Timeline::Frames m_pending;
    Timeline::Frames m_frames;
};

} // namespace

Timeline::Frames readFrames(const Database& database, std::span<const Chunk> chunks, TimeRange range,
                            const ClusterState& state, qint64 run) {
    if (chunks.empty()) {
        return {};
    }
    Layouts layouts(database, state);
    FrameGatherer gatherer(range.to, range.to - std::max(range.from, timeOf(chunks.front().first)));
    database.run(
        "SELECT time, content FROM series WHERE time BETWEEN ? AND ? ORDER BY time",
        {chunks.front().last, chunks.back().last}, [&](const QSqlQuery& row) {
            const auto chunk = std::ranges::lower_bound(chunks, row.value(0).toLongLong(), {}, &Chunk::last);
            if (chunk->first == chunk->last) {
                gatherer.addGap();
            }
            const auto columnsOf = [&](LayoutId id) { return layouts.columns(id, chunk->run != run); };
            for (auto& frame : decodeFrames(row.value(1).toByteArray(), columnsOf)) {
                if (frame->low.size() != frame->columns->size()) {
                    throw Field::Damaged("a frame does not hold one value a series");
                }
                if (frame->time >= range.from && frame->time <= range.to) {
                    gatherer.add(std::move(frame));
                }
            }
        });
    return gatherer.finish();
}

std::vector<SlotFrame> readSlotFrames(const Database& database, TimeRange range, SlotFrameCache& cache) {
    std::vector<std::pair<Millis, qint64>> keys;
    database.run("SELECT time, length(content) FROM slot_frames WHERE time BETWEEN ? AND ? ORDER BY time",
                 {millis(range.from), millis(range.to)}, [&](const QSqlQuery& row) {
                     keys.emplace_back(row.value(0).toLongLong(), row.value(1).toLongLong());
                 });
    const std::size_t stride = keys.size() / kMostRangeSlotFrames + 1;
    SlotFrameCache used;
    std::vector<SlotFrame> frames;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Millis time = keys[index].first;
        const auto known = cache.find(keys[index]);
        const SlotFrame frame =
            known != cache.end()
                ? known->second
                : decodeSlotFrame(
                      time,
                      database.value("SELECT content FROM slot_frames WHERE time = ?", {time}).toByteArray());
        if (index % stride == 0) {
            frames.push_back(frame);
            used.emplace(keys[index], frame);
        } else {
            frames.back() = frame.absorbing(frames.back());
        }
    }
    cache = std::move(used);
    return frames;
}

std::vector<Event> readEvents(const Database& database, TimeRange range, int most) {
    std::vector<Event> events;
    database.run(
        "SELECT content FROM events WHERE time BETWEEN ? AND ? ORDER BY time DESC, rowid DESC LIMIT ?",
        {millis(range.from), millis(range.to), most}, [&](const QSqlQuery& row) {
            events.push_back(
                readEvent({QJsonDocument::fromJson(row.value(0).toByteArray()).object(), "event"}));
        });
    std::ranges::reverse(events);
    return events;
}

} // namespace slotscope::history
