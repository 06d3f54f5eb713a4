#include "store/journal.h"

#include "plan/standing.h"
#include "store/plan_json.h"

#include <QJsonDocument>
#include <QLockFile>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <spdlog/spdlog.h>

#include <set>

namespace slotscope {
namespace {

constexpr int kJournalVersion = 1;
constexpr int kRunsListed = 200;
constexpr auto kCreateRuns = "CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY, plan TEXT, cluster "
                             "TEXT, applier TEXT, started INTEGER, ended INTEGER, state TEXT, message TEXT)";
constexpr auto kCreateRows =
    "CREATE TABLE IF NOT EXISTS run_rows (run INTEGER, time INTEGER, step INTEGER, text TEXT)";
constexpr auto kIndexRows = "CREATE INDEX IF NOT EXISTS rows_by_run ON run_rows (run)";

QSqlQuery execute(const std::string& connection, const char* statement, const QVariantList& values = {}) {
    QSqlQuery query(QSqlDatabase::database(connection.c_str(), false));
    query.setForwardOnly(true);
    query.prepare(statement);
    for (const QVariant& value : values) {
        query.addBindValue(value);
    }
    if (!query.exec()) {
        spdlog::warn("The journal failed: {}", query.lastError().text().toStdString());
    }
    return query;
}

qint64 micros(TimePoint time) {
    return time.time_since_epoch().count();
}

TimePoint timeAt(const QSqlQuery& query, int column) {
    return TimePoint(Duration(query.value(column).toLongLong()));
}

std::optional<Plan> storedPlan(const QByteArray& json) {
    try {
        return readPlan({QJsonDocument::fromJson(json).object(), ""});
    } catch (const Field::Damaged& damage) {
        spdlog::warn("The journal holds a damaged plan: {}", damage.what());
        return std::nullopt;
    }
}

} // namespace

Journal::Journal(std::filesystem::path folder)
    : m_folder(std::move(folder)), m_connection(fmt::format("journal-{}", fmt::ptr(this))) {}

Journal::~Journal() {
    QSqlDatabase::removeDatabase(m_connection.c_str());
}

Result<std::unique_ptr<Journal>> Journal::open(const std::filesystem::path& folder) {
    std::unique_ptr<Journal> journal(new Journal(folder));
    const std::string path = (folder / "journal.sqlite").string();
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", journal->m_connection.c_str());
    database.setDatabaseName(QString::fromStdString(path));
    database.open();
    QSqlQuery version = execute(journal->m_connection, "PRAGMA user_version");
    if (!version.next()) {
        return badInput(
            "The journal {} cannot be opened: {}.", path,
            (database.isOpen() ? version.lastError() : database.lastError()).text().toStdString());
    }
    const int found = version.value(0).toInt();
    version.finish();
    if (found > kJournalVersion) {
        return badInput("The journal {} is of version {}, from a newer Slotscope.", path, found);
    }
    // With a write-ahead log a row costs no disk flush, and a kill at any instant corrupts nothing.
    execute(journal->m_connection, "PRAGMA synchronous = NORMAL");
    if (found == 0) {
        for (const auto* statement :
             {"PRAGMA journal_mode = WAL", kCreateRuns, kCreateRows, kIndexRows, "PRAGMA user_version = 1"}) {
            execute(journal->m_connection, statement);
        }
    }
    return journal;
}

std::unique_ptr<QLockFile> Journal::lockFor(std::int64_t run) const {
    auto lock = std::make_unique<QLockFile>(
        QString::fromStdString((m_folder / fmt::format("run-{}.lock", run)).string()));
    lock->setStaleLockTime(0);
    return lock;
}

void Journal::begin(const Plan& plan, const std::string& cluster, const std::string& applier,
                    TimePoint time) {
    // No reader may see the run before its lock exists.
    execute(m_connection, "BEGIN IMMEDIATE");
    m_run =
        execute(m_connection,
                "INSERT INTO runs (plan, cluster, applier, started, state) VALUES (?, ?, ?, ?, 'running')",
                {QString(QJsonDocument(planJson(plan)).toJson(QJsonDocument::Compact)), cluster.c_str(),
                 applier.c_str(), micros(time)})
            .lastInsertId()
            .toLongLong();
    m_running = lockFor(m_run);
    m_running->tryLock();
    execute(m_connection, "COMMIT");
}

void Journal::add(const JournalRun::Row& row) {
    execute(m_connection, "INSERT INTO run_rows VALUES (?, ?, ?, ?)",
            {qint64{m_run}, micros(row.time), row.step, row.text.c_str()});
}

void Journal::end(JournalRun::State state, const std::string& message, TimePoint time) {
    execute(m_connection, "UPDATE runs SET ended = ?, state = ?, message = ? WHERE id = ?",
            {micros(time), toJson(kRunStateNames[static_cast<int>(state)]).toString(), message.c_str(),
             qint64{m_run}});
    m_running.reset();
}

std::vector<JournalRun> Journal::runs(const Topology& topology) const {
    using State = JournalRun::State;
    std::vector<JournalRun> runs;
    std::set<std::string> plansSeen;
    QSqlQuery query = execute(
        m_connection,
        "SELECT id, plan, cluster, applier, started, ended, state, message FROM runs ORDER BY id DESC");
    while (std::ssize(runs) < kRunsListed && query.next()) {
        const QByteArray json = query.value(1).toByteArray();
        const bool here = std::ranges::any_of(
            topology.nodes(), [&](const Node& node) { return json.contains(node.id.c_str()); });
        const auto plan = here ? storedPlan(json) : std::nullopt;
        const auto* state = std::ranges::find(kRunStateNames, query.value(6).toString().toStdString());
        if (!plan || state == kRunStateNames.end()) {
            continue;
        }
        JournalRun run{query.value(0).toLongLong(),
                       *plan,
                       query.value(2).toString().toStdString(),
                       query.value(3).toString().toStdString(),
                       timeAt(query, 4),
                       query.isNull(5) ? std::nullopt : std::optional(timeAt(query, 5)),
                       static_cast<State>(state - kRunStateNames.begin()),
                       query.value(7).toString().toStdString()};
        if (run.state == State::Running && lockFor(run.id)->tryLock()) {
            run.state = State::Interrupted;
        }
        // A refused run changed nothing, so the one before it still says where the plan stands.
        const bool latest = run.state != State::Refused && plansSeen.insert(plan->id).second;
        run.unfinished =
            latest && run.state != State::Running && run.state != State::Done && !isDone(*plan, topology);
        runs.push_back(std::move(run));
    }
    return runs;
}

std::vector<JournalRun::Row> Journal::rows(std::int64_t run) const {
    std::vector<JournalRun::Row> rows;
    QSqlQuery query = execute(
        m_connection, "SELECT time, step, text FROM run_rows WHERE run = ? ORDER BY rowid", {qint64{run}});
    while (query.next()) {
        rows.push_back({timeAt(query, 0), query.value(1).toInt(), query.value(2).toString().toStdString()});
    }
    return rows;
}

} // namespace slotscope
