#include "store/history/schema.h"

#include "store/packed.h"

#include <QJsonDocument>
#include <QtEndian>

namespace slotscope::history {
namespace {

constexpr int kHistoryVersion = 1;
constexpr int kApplicationId = 0x536c6f74; // "Slot"
constexpr int kOverviewSeries = static_cast<int>(Metric::Keys) + 1;

void requireWhole(bool condition) {
    if (!condition) {
        throw Field::Damaged("a record does not match its checksum or its length");
    }
}

QByteArray uncompressed(const QByteArray& bytes) {
    QByteArray plain = qUncompress(bytes);
    requireWhole(!plain.isEmpty());
    return plain;
}

template <class Number>
void put(QByteArray& bytes, const Number* values, std::size_t count) {
    const qsizetype at = bytes.size();
    bytes.resize(at + static_cast<qsizetype>(count * sizeof(Number)));
    // An empty vector has a null pointer, which memcpy must not be given.
    if (count > 0) {
        qToLittleEndian<Number>(values, static_cast<qsizetype>(count), bytes.data() + at);
    }
}

template <class Number>
std::vector<Number> take(QByteArrayView& bytes, qint64 count) {
    requireWhole(count >= 0 && count <= bytes.size() / qint64{sizeof(Number)});
    std::vector<Number> values(count);
    if (count > 0) {
        qFromLittleEndian<Number>(bytes.data(), count, values.data());
    }
    bytes = bytes.sliced(count * qint64{sizeof(Number)});
    return values;
}

} // namespace

bool hasTables(const Database& database) {
    if (database.value("SELECT count(*) FROM sqlite_master").toInt() == 0) {
        return false;
    }
    if (database.value("PRAGMA application_id").toInt() != kApplicationId) {
        throw Database::Failure("it is another kind of database");
    }
    if (const int version = database.value("PRAGMA user_version").toInt(); version > kHistoryVersion) {
        throw Database::Failure(fmt::format("it is of version {}, from a newer Slotscope", version));
    }
    return true;
}

void createTables(const Database& database) {
    database.run("PRAGMA page_size = 8192");
    // With a write-ahead log a kill at any instant corrupts nothing, and readers never hold up the writer.
    database.run("PRAGMA journal_mode = WAL");
    Database::Transaction transaction(database, Database::Transaction::Kind::Writing);
    for (const char* table : {"nodes (id TEXT PRIMARY KEY) WITHOUT ROWID",
                              ("chunks (last INTEGER PRIMARY KEY, first INTEGER, level INTEGER, notable "
                               "INTEGER, run INTEGER, overview BLOB)"),
                              "moments (time INTEGER PRIMARY KEY, content BLOB)",
                              "series (time INTEGER PRIMARY KEY, content BLOB)",
                              "slot_frames (time INTEGER PRIMARY KEY, content BLOB)",
                              "layouts (id INTEGER PRIMARY KEY, used INTEGER, content BLOB)",
                              "events (time INTEGER, content TEXT, PRIMARY KEY (time, content))"}) {
        database.run(QString("CREATE TABLE ") + table);
    }
    database.run(QString("PRAGMA application_id = %1").arg(kApplicationId));
    database.run(QString("PRAGMA user_version = %1").arg(kHistoryVersion));
    transaction.commit();
}

const std::shared_ptr<const Columns>& overviewColumns() {
    static const std::shared_ptr<const Columns> columns = [] {
        auto made = std::make_shared<Columns>();
        for (int column = 0; column < kOverviewSeries; ++column) {
            made->emplace(SeriesKey::cluster(static_cast<Metric>(column)), column);
        }
        return made;
    }();
    return columns;
}

std::vector<Chunk> chunksWhere(const Database& database, const QString& condition,
                               const QVariantList& values) {
    std::vector<Chunk> chunks;
    database.run(
        "SELECT first, last, level, notable, run, overview FROM chunks WHERE " + condition + " ORDER BY last",
        values, [&](const QSqlQuery& row) {
            Chunk chunk{row.value(0).toLongLong(), row.value(1).toLongLong(), row.value(2).toInt(),
                        row.value(3).toBool(), row.value(4).toLongLong()};
            const QByteArray stored = row.value(5).toByteArray();
            QByteArrayView bytes(stored);
            chunk.overview = {timeOf(chunk.last), overviewColumns(), take<float>(bytes, kOverviewSeries),
                              take<float>(bytes, kOverviewSeries)};
            chunks.push_back(std::move(chunk));
        });
    return chunks;
}

void storeChunk(const Database& database, const Chunk& chunk) {
    QByteArray overview;
    put(overview, chunk.overview.low.data(), kOverviewSeries);
    put(overview, chunk.overview.high.data(), kOverviewSeries);
    database.run("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?, ?)",
                 {chunk.last, chunk.first, chunk.level, chunk.notable, chunk.run, overview});
}

QByteArray encodeFrames(const Timeline::Frames& frames, const std::function<LayoutId(const Columns&)>& idOf) {
    QByteArray bytes;
    for (const auto& frame : frames) {
        const std::array<qint64, 4> head{millis(frame->time), idOf(*frame->columns), std::ssize(frame->low),
                                         std::ssize(frame->high)};
        put(bytes, head.data(), head.size());
        put(bytes, frame->low.data(), frame->low.size());
        put(bytes, frame->high.data(), frame->high.size());
    }
    // Only for the checksum: floats hardly shrink, and each step of a scrub reads an hour of them.
    return qCompress(bytes, 0);
}

Timeline::Frames decodeFrames(const QByteArray& bytes,
                              const std::function<std::shared_ptr<const Columns>(LayoutId)>& columnsOf) {
    const QByteArray plain = uncompressed(bytes);
    Timeline::Frames frames;
    for (QByteArrayView rest(plain); !rest.isEmpty();) {
        const auto head = take<qint64>(rest, 4);
        requireWhole(head[3] == 0 || head[3] == head[2]);
        frames.push_back(std::make_shared<const Frame>(Frame{
            timeOf(head[0]), columnsOf(head[1]), take<float>(rest, head[2]), take<float>(rest, head[3])}));
    }
    return frames;
}

void storeSlotFrame(const Database& database, const SlotFrame& frame) {
    QByteArray bytes;
    for (const auto& [basis, unit, values] : frame.layers) {
        const QByteArray packed = values ? packNumbers(*values) : QByteArray();
        const std::array<qint64, 3> head{static_cast<qint64>(basis), static_cast<qint64>(unit),
                                         packed.size()};
        put(bytes, head.data(), head.size());
        bytes += packed;
    }
    database.run("INSERT OR REPLACE INTO slot_frames VALUES (?, ?)", {millis(frame.time), bytes});
}

SlotFrame decodeSlotFrame(Millis time, const QByteArray& bytes) {
    SlotFrame frame{.time = timeOf(time), .thinned = true};
    QByteArrayView rest(bytes);
    for (SlotFrame::Values& layer : frame.layers) {
        const auto head = take<quint64>(rest, 3);
        requireWhole(head[0] <= static_cast<quint64>(SlotMetric::Basis::Unavailable) &&
                     head[1] <= static_cast<quint64>(SlotMetric::Unit::CommandsPerSecond) &&
                     std::cmp_less_equal(head[2], rest.size()));
        if (const auto size = static_cast<qsizetype>(head[2]); size > 0) {
            auto values = unpackNumbers<float>(QByteArray::fromRawData(rest.data(), size), kSlotCount);
            requireWhole(values.has_value());
            layer = {
                static_cast<SlotMetric::Basis>(head[0]), static_cast<SlotMetric::Unit>(head[1]),
                std::make_shared<const std::vector<float>>(std::move(values).value_or(std::vector<float>()))};
            rest = rest.sliced(size);
        }
    }
    return frame;
}

QByteArray encodeJson(const QJsonObject& json) {
    return qCompress(QJsonDocument(json).toJson(QJsonDocument::Compact), 3);
}

Field decodeJson(const QByteArray& bytes) {
    return {QJsonDocument::fromJson(uncompressed(bytes)).object(), ""};
}

} // namespace slotscope::history
