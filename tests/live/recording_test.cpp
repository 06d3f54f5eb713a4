#include "app/session/round_feed.h"
#include "app/session/state_folder.h"
#include "cluster/text.h"
#include "store/database.h"
#include "store/snapshot.h"
#include "tests/support/cli_run.h"
#include "tests/support/live_cluster.h"
#include "tests/support/shown_figures.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QScopeGuard>

namespace slotscope {

class RecordingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static void startCli(QProcess& process, const std::vector<std::string>& words) {
        QStringList arguments;
        std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(SLOTSCOPE_BIN_DIR "/slotscope-cli", arguments);
    }

    static void awaitOutput(QProcess& process, const char* part) {
        QByteArray output;
        waitUntil(std::string("it prints ") + part,
                  [&] { return (output += process.readAll()).contains(part); });
    }

    /// Every stored row, unpacked.
    static QByteArray contentsOf(const History& history) {
        QByteArray all;
        Database(history.path())
            .run("SELECT content FROM moments UNION ALL SELECT content FROM layouts", {},
                 [&](const QSqlQuery& row) { all += qUncompress(row.value(0).toByteArray()); });
        return all + Scratch::read(history.path()) + Scratch::read(history.path().string() + "-wal");
    }

private Q_SLOTS:
    void nothingPlantedGetsOut_data() { addServerRows(); }
    void nothingPlantedGetsOut() {
        FETCH_SERVER()
        LiveCluster cluster(build,
                            {.replicasEach = 0,
                             .server = {.password = "planted-password",
                                        .arguments = {"--rename-command", "TIME", "planted-command"}}});
        qputenv("REDISCLI_AUTH", "planted-password");
        const auto forget = qScopeGuard([] { qunsetenv("REDISCLI_AUTH"); });
        const std::string key = "planted-key:{planted-tag}";
        cluster.fill(2000, 5000, "{planted-tag}:");
        LiveServer& owner = cluster.ownerOf(keySlot(key));
        owner.call({"SETRANGE", key, "20000000", "x"});
        for (const Command& command : Pipeline{{"CONFIG", "SET", "slowlog-log-slower-than", "0"},
                                               {"APPEND", key, "planted-value"},
                                               {"EVAL", "return {err = 'PLANTEDERROR here'}", "0"},
                                               {"planted-command"},
                                               {"AUTH", "planted-password"},
                                               {"CONFIG", "SET", "slowlog-log-slower-than", "100000"}}) {
            owner.call(command);
        }

        QProcess recorder;
        startCli(recorder, {"record", cluster.target()});
        awaitOutput(recorder, "Recording 127");
        const NodeId other = cluster[owner.id() == cluster[0].id() ? 1 : 0].id();
        const std::string plan = m_scratch.path("plan.json");
        // It is refused for the key's size, and the refusal goes into the journal and the log.
        cli({"plan", "move", cluster.target(), "--slots", std::to_string(keySlot(key)), "--to", other, "-o",
             plan});
        QProcess applier;
        startCli(applier, {"apply", cluster.target(), plan, "--yes"});
        QVERIFY(applier.waitForFinished(60'000));

        const auto session =
            parseTarget(cluster.target(), {{.password = "planted-password"}}).and_then(Session::open).value();
        waitUntil("the history names the key", [&] {
            const auto past = session->history().value()->at(currentTime());
            return past && diagnosisText(*past).find(key) != std::string::npos;
        });
        recorder.terminate();
        QVERIFY(recorder.waitForFinished() && recorder.exitCode() == 0);
        const QByteArray stored = contentsOf(*session->history().value());
        QVERIFY(stored.contains("planted-key"));
        for (const char* secret : {"planted-password", "planted-value", "planted-command", "PLANTEDERROR"}) {
            QVERIFY2(!stored.contains(secret), secret);
        }

        const Observation live = session->checkUp().value();
        VERIFY_CONTAINS(shownFigures(live), key);
        VERIFY_CONTAINS(lowerCase(shownFigures(live)), "(renamed)");
        QVERIFY(shownFigures(live).find("planted-command") == std::string::npos);
        std::string exported = summaryText(live) + slotsCsv(*live.state) + seriesCsv(live.timeline);
        for (const Topic& topic : allTopics()) {
            for (const Exhibit& exhibit : topic.exhibits(live)) {
                exported += exhibitCsv(exhibit, live);
            }
        }
        const std::string path = m_scratch.path("snapshot.json");
        for (const auto& when :
             std::vector<std::vector<std::string>>{{}, {"--at", "now"}, {"--from", "1h"}}) {
            std::vector<std::string> words{"snapshot", cluster.target(), "-o", path};
            words.insert(words.end(), when.begin(), when.end());
            VERIFY_RUNS(cli(words));
            VERIFY_CONTAINS(Scratch::read(path).toStdString(), "key-1{tag-1}");
            exported += Scratch::read(path).toStdString();
        }
        QVERIFY(!session->runs(*live.state->topology).empty());
        for (const auto& file : std::filesystem::directory_iterator(stateFolder())) {
            exported += Scratch::read(file.path()).toStdString();
        }
        const std::size_t leak = exported.find("planted");
        QVERIFY2(leak == std::string::npos, exported.substr(std::min(leak, exported.size()), 80).c_str());
    }

    void aKilledRecorderLeavesAWholeHistoryToTheNext() {
        LiveCluster cluster(ServerBuild::debian());
        cluster.fill(1000);
        const auto session = parseTarget(cluster.target()).and_then(Session::open).value();
        VERIFY_RUNS(cli({"watch", cluster.target(), "--count", "1"}));
        QVERIFY(session->history().value()->overview()->spans.empty());

        QProcess first;
        QProcess second;
        startCli(first, {"record", cluster.target()});
        awaitOutput(first, "Recording 127");
        startCli(second, {"record", cluster[4].address().toString()});
        awaitOutput(second, "Another Slotscope is recording");
        const TimePoint before = currentTime();
        first.kill();
        QVERIFY(first.waitForFinished());
        VERIFY_RUNS(planAndApply(cluster.target(), {"move", "--slots", "0-99", "--to", cluster[1].id()}));
        awaitOutput(second, "Recording 127");
        const auto history = session->history().value();
        waitUntil("the move is recorded", [&] {
            const auto past = history->at(currentTime());
            return past && past->state->topology->ownerOf(99)->id == cluster[1].id() &&
                   past->timeline.frames().size() > 3;
        });
        QCOMPARE(Database(history->path()).value("PRAGMA integrity_check"), "ok");
        const TimePoint start = history->overview()->spans.front().from;
        QVERIFY(start < before);
        QCOMPARE(
            cli({"diff", cluster.target(), "--from-time", formatTime(start), "--json"}).json()["moved_slots"],
            100);
        QVERIFY(!session->checkUp()->timeline.frames().empty());
        second.terminate();
        QVERIFY(second.waitForFinished() && second.exitCode() == 0);
        VERIFY_EXITS(cli({"status", history->path()}), 0, cluster.target());
    }
};

SLOTSCOPE_SUITE(RecordingTest)

} // namespace slotscope

#include "recording_test.moc"
