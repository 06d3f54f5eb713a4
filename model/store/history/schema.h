#pragma once

#include "series/observation.h"
#include "store/database.h"
#include "store/document.h"

namespace slotscope::history {

// What the history's reader, writer and thinning share. docs/formats.md describes the tables.

/// Stored times are milliseconds since 1970, as fine as those in JSON.
using Millis = qint64;

inline Millis millis(TimePoint time) {
    return time.time_since_epoch() / 1ms;
}

inline TimePoint timeOf(Millis time) {
    return TimePoint(std::chrono::milliseconds(time));
}

/// A stretch of recording: the series after `first` up to `last`, and the moment at `last`. Its `first` is
/// the `last` of the one before, unless a gap lies between them; then it holds just one poll.
struct Chunk {
    Millis first = 0;
    Millis last = 0;
    int level = 0;        ///< how often it has been thinned
    bool notable = false; ///< its moment shows an event
    qint64 run = 0;       ///< shard numbers hold within one
    Frame overview;       ///< the extremes of the cluster's own series
};

/// False for a file with no tables yet. Throws for a newer version, or for another kind of database.
bool hasTables(const Database& database);
void createTables(const Database& database);

/// In order; `condition` is SQL, with a ? for each value.
std::vector<Chunk> chunksWhere(const Database& database, const QString& condition,
                               const QVariantList& values = {});
/// Replaces one with the same `last`.
void storeChunk(const Database& database, const Chunk& chunk);
/// The columns of every chunk's overview.
const std::shared_ptr<const Columns>& overviewColumns();

/// Frames name their series by the id of a row in `layouts`.
using LayoutId = qint64;
QByteArray encodeFrames(const Timeline::Frames& frames, const std::function<LayoutId(const Columns&)>& idOf);
Timeline::Frames decodeFrames(const QByteArray& bytes,
                              const std::function<std::shared_ptr<const Columns>(LayoutId)>& columnsOf);

void storeSlotFrame(const Database& database, const SlotFrame& frame);
SlotFrame decodeSlotFrame(Millis time, const QByteArray& bytes);

QByteArray encodeJson(const QJsonObject& json);
Field decodeJson(const QByteArray& bytes);

inline Field momentAt(const Database& database, Millis time) {
    return decodeJson(database.value("SELECT content FROM moments WHERE time = ?", {time}).toByteArray());
}

/// Runs `work`, and turns what it throws into an error that begins "The history PATH `verb`".
template <class Work>
auto guarded(const std::filesystem::path& path, std::string_view verb, Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const Field::Damaged& damage) {
        return badInput("The history {} is damaged: {}.", path.string(), damage.what());
    } catch (const Database::Failure& failure) {
        return badInput("The history {} {}: {}.", path.string(), verb, failure.what());
    }
}

} // namespace slotscope::history
