#include "store/history/writer.h"

#include "cluster/text.h"
#include "series/comparison.h"
#include "series/privacy.h"
#include "series/thinning.h"
#include "store/diagnosis_json.h"
#include "store/history/ageing.h"
#include "store/state_json.h"
#include "store/timeline_json.h"
#include "store/times.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonDocument>
#include <QLockFile>
#include <QtEndian>

#include <cmath>
#include <ranges>

namespace slotscope {
namespace history {
namespace {

/// A longer wait between two polls means that the program was stopped.
constexpr Duration kLongestPollStep = 3 * Timeline::kBucket;

/// The frames after `last`, if the timeline reaches from there to its end without a break.
Timeline::Frames framesFollowing(const Timeline& timeline, Millis last) {
    const Timeline::Frames& frames = timeline.frames();
    const auto next =
        std::ranges::upper_bound(frames, last, {}, [](const auto& frame) { return millis(frame->time); });
    const auto stalled = [](const auto& a, const auto& b) { return b->time - a->time > kLongestPollStep; };
    return next == frames.begin() || std::adjacent_find(next - 1, frames.end(), stalled) != frames.end()
               ? Timeline::Frames()
               : Timeline::Frames(next, frames.end());
}

Frame overviewOf(const Timeline::Frames& frames) {
    const std::vector<float> unknown(overviewColumns()->size(), std::nanf(""));
    Frame overview{{}, overviewColumns(), unknown, unknown};
    for (const auto& frame : frames) {
        Frame part = overview;
        for (const auto& [key, column] : *overviewColumns()) {
            if (const auto found = frame->columns->find(key); found != frame->columns->end()) {
                part.low[column] = frame->low[found->second];
                part.high[column] = frame->highAt(found->second);
            }
        }
        absorb(overview, part);
    }
    return overview;
}

LayoutId storeLayout(const Database& database, const Columns& columns, const ClusterState& state) {
    const auto shardJson = [&](const Shard& shard) {
        const auto idOf = [&](int index) { return state.nodes()[index].id; };
        return QJsonObject{{"number", shard.number},
                           {"primary", toJson(idOf(shard.primary))},
                           {"replicas", textsJson(shard.replicas | std::views::transform(idOf))}};
    };
    const QByteArray content =
        encodeJson({{"series", columnsJson(columns)}, {"shards", toJsonArray(state.shards, shardJson)}});
    const auto id =
        qFromLittleEndian<LayoutId>(QCryptographicHash::hash(content, QCryptographicHash::Sha256).data());
    database.run("INSERT OR REPLACE INTO layouts VALUES (?, ?, ?)", {id, millis(state.time), content});
    return id;
}

void storeSeries(const Database& database, const Timeline::Frames& frames, const ClusterState& state) {
    std::map<const Columns*, LayoutId> ids;
    const auto idOf = [&](const Columns& columns) {
        const auto [entry, isNew] = ids.try_emplace(&columns);
        entry->second = isNew ? storeLayout(database, columns, state) : entry->second;
        return entry->second;
    };
    database.run("INSERT INTO series VALUES (?, ?)", {millis(state.time), encodeFrames(frames, idOf)});
}

/// Seven digits are more than an estimate or a rate has, and take half the space.
SlotMetric rounded(const SlotMetric& metric) {
    if (!metric.available() || (!metric.estimated() && metric.unit() <= SlotMetric::Unit::Bytes)) {
        return metric;
    }
    std::vector<double> values = metric.values();
    std::ranges::transform(values, values.begin(), [](double value) { return static_cast<float>(value); });
    return {metric.basis(), metric.unit(), std::move(values), metric.note()};
}

void storeMoment(const Database& database, const Observation& observation) {
    ClusterState state = *observation.state;
    state.slots.memory = rounded(state.slots.memory);
    state.slots.traffic = rounded(state.slots.traffic);
    database.run(
        "INSERT INTO moments VALUES (?, ?)",
        {millis(state.time), encodeJson({{"state", stateJson(state, SlotValues::Packed)},
                                         {"diagnosis", storedDiagnosisJson(*observation.diagnosis)}})});
    database.run("DELETE FROM nodes");
    database.run(
        "INSERT OR IGNORE INTO nodes SELECT value FROM json_each(?)",
        {QString(QJsonDocument(textsJson(state.nodes() | std::views::transform(&Node::id))).toJson())});
}

/// One for each minute that has ended. A moment has the newest slot figures itself.
void storeSlotFrames(const Database& database, const Observation& observation) {
    const Millis stored = database.value("SELECT max(time) FROM slot_frames").toLongLong();
    const TimePoint minute = std::chrono::floor<std::chrono::minutes>(observation.state->time);
    std::vector<SlotFrame> fresh;
    std::ranges::copy_if(
        observation.timeline.slotFrames(), std::back_inserter(fresh),
        [&](const SlotFrame& frame) { return millis(frame.time) > stored && frame.time < minute; });
    for (const SlotFrame& frame : thinned(fresh, Timeline::kSlotBucket)) {
        storeSlotFrame(database, frame);
    }
}

void storeEvent(const Database& database, const Event& event) {
    database.run(
        "INSERT OR IGNORE INTO events VALUES (?, ?)",
        {millis(event.time), QString(QJsonDocument(eventJson(event)).toJson(QJsonDocument::Compact))});
}

void storeChangesInGap(const Database& database, Millis last, const ClusterState& state) {
    const Comparison changes =
        compare(readState(momentAt(database, last)["state"], Origin::Kind::Past), state);
    if (changes.summary() != Comparison().summary()) {
        storeEvent(database, {state.time, Event::Kind::Finding,
                              "While nothing was recorded: " + changes.summary(), changes.movedSlots});
    }
}

/// Returns whether any was new. A finding can be noted later than the poll whose time it bears.
bool storeEvents(const Database& database, const Timeline& timeline, Millis since) {
    bool any = false;
    for (const Event& event : timeline.events()) {
        if (millis(event.time) >= since) {
            storeEvent(database, event);
            any = any || database.value("SELECT changes()").toBool();
        }
    }
    return any;
}

Result<> storeObservation(const Database& database, const Observation& observation, qint64 run) {
    const Millis now = millis(observation.state->time);
    const Millis last = database.value("SELECT max(last) FROM chunks").toLongLong();
    if (now <= last) {
        return now == last
                   ? Result<>()
                   : badInput("The history already reaches to {}, which by this clock is yet to come.",
                              formatTime(timeOf(last)));
    }
    Timeline::Frames frames = framesFollowing(observation.timeline, last);
    const Millis first = frames.empty() ? now : last;
    if (frames.empty()) {
        frames = {observation.timeline.frames().back()};
        if (last > 0) {
            storeChangesInGap(database, last, *observation.state);
        }
    }
    storeSeries(database, frames, *observation.state);
    storeMoment(database, observation);
    storeSlotFrames(database, observation);
    const bool notable = storeEvents(database, observation.timeline, last);
    storeChunk(database, {first, now, 0, notable, run, overviewOf(frames)});
    return {};
}

} // namespace
} // namespace history

HistoryWriter::HistoryWriter(std::filesystem::path path, std::int64_t limitBytes)
    : m_path(std::move(path)), m_limitBytes(limitBytes),
      m_lock(std::make_unique<QLockFile>(QString::fromStdString(m_path.string() + ".lock"))) {
    m_lock->setStaleLockTime(0);
}

HistoryWriter::~HistoryWriter() = default;

Result<> HistoryWriter::open() {
    std::error_code error;
    std::filesystem::create_directories(m_path.parent_path(), error);
    if (!error) {
        std::filesystem::permissions(m_path.parent_path(), std::filesystem::perms::owner_all, error);
    }
    // SQLite gives its log the permissions of this file.
    QFile file(m_path);
    if (error || (!file.exists() && !file.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner))) {
        return badInput("The history {} cannot be written: {}.", m_path.string(),
                        lowerCase(error ? error.message() : file.errorString().toStdString()));
    }
    file.close();
    if (!m_lock->isLocked() && !m_lock->tryLock()) {
        return m_lock->error() == QLockFile::LockFailedError
                   ? refuse("Another Slotscope is recording this cluster.")
                   : badInput(
                         "The history {} cannot be written: its lock file cannot be made. Is the disk full?",
                         m_path.string());
    }
    auto database = std::make_unique<Database>(m_path);
    if (!history::hasTables(*database)) {
        history::createTables(*database);
    }
    database->run("PRAGMA synchronous = NORMAL");
    database->run("PRAGMA journal_size_limit = 8388608");
    database->run("PRAGMA secure_delete = FAST");
    m_database = std::move(database);
    return {};
}

Result<> HistoryWriter::append(const Observation& observation) {
    if (observation.timeline.frames().empty() || observation.state->nodes().empty()) {
        return {};
    }
    m_run = m_run == 0 ? history::millis(observation.state->time) : m_run;
    const auto store = [&] {
        Database::Transaction transaction(*m_database, Database::Transaction::Kind::Writing);
        return history::storeObservation(*m_database, withoutSecrets(observation), m_run).map([&] {
            history::thinWithAge(*m_database, history::millis(observation.state->time));
            // The rest is for the log, and for the next moment.
            history::shrinkTo(*m_database, m_limitBytes - m_limitBytes / 16);
            transaction.commit();
            // So that a copy of the file, without its log, is whole.
            m_database->run("PRAGMA wal_checkpoint(PASSIVE)");
        });
    };
    // A file that has been removed would take writes that nobody could read.
    if (std::error_code error; !std::filesystem::exists(m_path, error)) {
        m_database.reset();
    }
    auto stored = history::guarded(m_path, "cannot be written",
                                   [&] { return (m_database ? Result<>() : open()).and_then(store); });
    if (!stored) {
        m_database.reset();
    }
    return stored;
}

} // namespace slotscope
