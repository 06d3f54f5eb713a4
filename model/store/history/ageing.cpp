#include "store/history/ageing.h"

#include "series/thinning.h"

namespace slotscope::history {
namespace {

struct Level {
    int number = 0;
    Duration age;    ///< from which it applies
    Duration chunk;  ///< one moment and one slot frame are kept for this long
    Duration series; ///< and one minimum and maximum for this long; a chart takes 30 s for a gap
    bool keepsEvents = true;
};

constexpr Level kByMinute{1, 1h, 1min, 10s};
constexpr Level kByTenMinutes{2, 12h, 10min, 20s};
constexpr Level kByHour{3, {}, 1h, 20s, false};
constexpr int kBucketsACall = 16;

void mergeSeries(const Database& database, std::span<const Chunk> group, Duration bucket) {
    // Thinning needs to know only which frames have the same series.
    std::map<LayoutId, std::shared_ptr<const Columns>> standIns;
    std::map<const Columns*, LayoutId> ids;
    const auto columnsOf = [&](LayoutId id) {
        const auto& columns = standIns.try_emplace(id, std::make_shared<Columns>()).first->second;
        ids[columns.get()] = id;
        return columns;
    };
    const QVariantList span{group.front().last, group.back().last};
    Timeline::Frames frames;
    database.run("SELECT content FROM series WHERE time BETWEEN ? AND ? ORDER BY time", span,
                 [&](const QSqlQuery& row) {
                     std::ranges::move(decodeFrames(row.value(0).toByteArray(), columnsOf),
                                       std::back_inserter(frames));
                 });
    database.run("DELETE FROM series WHERE time BETWEEN ? AND ?", span);
    database.run("INSERT INTO series VALUES (?, ?)",
                 {group.back().last, encodeFrames(thinned(frames, bucket),
                                                  [&](const Columns& columns) { return ids.at(&columns); })});
}

void mergeSlotFrames(const Database& database, const Chunk& chunk) {
    const QVariantList span{chunk.first, chunk.last};
    if (database.value("SELECT count(*) FROM slot_frames WHERE time > ? AND time <= ?", span).toInt() < 2) {
        return;
    }
    SlotFrame merged;
    database.run(
        "SELECT time, content FROM slot_frames WHERE time > ? AND time <= ? ORDER BY time", span,
        [&](const QSqlQuery& row) {
            merged = decodeSlotFrame(row.value(0).toLongLong(), row.value(1).toByteArray()).absorbing(merged);
        });
    database.run("DELETE FROM slot_frames WHERE time > ? AND time <= ?", span);
    storeSlotFrame(database, merged);
}

void mergeChunks(const Database& database, std::span<const Chunk> group, const Level& level) {
    Chunk merged = group.back();
    merged.first = group.front().first;
    merged.level = level.number;
    for (const Chunk& chunk : group) {
        absorb(merged.overview, chunk.overview);
    }
    mergeSeries(database, group, level.series);
    if (level.chunk > Timeline::kSlotBucket) {
        mergeSlotFrames(database, merged);
    }
    database.run("DELETE FROM chunks WHERE last >= ? AND last < ?", {group.front().last, merged.last});
    database.run("DELETE FROM moments WHERE time >= ? AND time < ?", {group.front().last, merged.last});
    storeChunk(database, merged);
}

/// Thins the oldest bucket that is finer than `level`, if it has ended by `before`.
bool thinOldest(const Database& database, const Level& level, Millis before) {
    const Millis length = level.chunk / 1ms;
    const QVariant oldest = database.value("SELECT min(last) FROM chunks WHERE level < ?", {level.number});
    const Millis start = oldest.toLongLong() / length * length;
    if (oldest.isNull() || start + length > before) {
        return false;
    }
    const auto chunks =
        chunksWhere(database, "last >= ? AND last < ? AND level < ?", {start, start + length, level.number});
    // Of a flapping node's many events, the moments of the first and the last are enough.
    const auto notables = std::ranges::count(chunks, true, &Chunk::notable);
    int notablesSeen = 0;
    auto groupStart = chunks.begin();
    for (auto chunk = chunks.begin(); chunk != chunks.end(); ++chunk) {
        notablesSeen += chunk->notable ? 1 : 0;
        const auto next = chunk + 1;
        const bool edge = next == chunks.end() || next->first != chunk->last || next->run != chunk->run ||
                          chunk->first == chunk->last;
        if (edge ||
            (level.keepsEvents && chunk->notable && (notablesSeen == 1 || notablesSeen == notables))) {
            mergeChunks(database, {groupStart, next}, level);
            groupStart = next;
        }
    }
    return true;
}

/// The next chunk's moment becomes the first, and the series that led up to it stay with it.
void dropOldest(const Database& database) {
    const QVariant end = database.value("SELECT min(last) FROM chunks");
    database.run("DELETE FROM chunks WHERE last <= ?", {end});
    database.run("UPDATE chunks SET first = last WHERE last = (SELECT min(last) FROM chunks)");
    for (const char* table : {"moments", "series", "slot_frames", "events"}) {
        database.run(QString("DELETE FROM %1 WHERE time <= ?").arg(table), {end});
    }
    database.run("DELETE FROM layouts WHERE used <= ?", {end});
}

qint64 bytesInUse(const Database& database) {
    return (database.value("PRAGMA page_count").toLongLong() -
            database.value("PRAGMA freelist_count").toLongLong()) *
           database.value("PRAGMA page_size").toLongLong();
}

} // namespace

void thinWithAge(const Database& database, Millis now) {
    int buckets = 0;
    for (const Level& level : {kByTenMinutes, kByMinute}) {
        while (buckets < kBucketsACall && thinOldest(database, level, now - level.age / 1ms)) {
            ++buckets;
        }
    }
}

void shrinkTo(const Database& database, qint64 bytes) {
    while (bytesInUse(database) > bytes && database.value("SELECT count(*) FROM chunks").toInt() > 1) {
        // Only the older part, or a long recording would in the end leave nothing recent in any detail.
        const QVariant quartile = database.value(
            "SELECT last FROM chunks ORDER BY last LIMIT 1 OFFSET (SELECT count(*) / 4 FROM chunks)");
        if (!thinOldest(database, kByHour, quartile.toLongLong())) {
            dropOldest(database);
        }
    }
}

} // namespace slotscope::history
