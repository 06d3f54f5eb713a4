#include "store/plan_file.h"
#include "tests/support/cli_run.h"
#include "tests/support/random_plan.h"
#include "tests/support/steady_writer.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QElapsedTimer>

#include <csignal>

namespace slotscope {

using namespace std::string_literals;

class SurvivalTest : public QObject {
    Q_OBJECT

    static constexpr int kKeys = 100'000;

    static void startCli(QProcess& process, const std::vector<std::string>& words) {
        QStringList arguments;
        std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
        process.start(SLOTSCOPE_BIN_DIR "/slotscope-cli", arguments);
    }

    /// One large slot on its way from the first primary to the second, open for several seconds.
    struct SlowMove {
        static constexpr int kKeys = 6000;

        explicit SlowMove(LiveCluster& on) : cluster(on) {
            cluster.fill(kKeys, 100, "{b}"); // in slot 3300
            cluster.waitUntilSettled();
            const std::string path = scratch.path("plan.json");
            VERIFY_RUNS(cli({"plan", "move", cluster.target(), "--slots", "3300-3340", "--to",
                             cluster[1].id(), "-o", path}));
            startCli(applier,
                     {"apply", cluster.target(), path, "--yes", "--method", "classic", "--max-rate", "0.15"});
        }

        void waitForKeys() {
            const auto arrived = [&] {
                return cluster[1].call({"CLUSTER", "COUNTKEYSINSLOT", "3300"}).integer;
            };
            const auto wanted = std::min<std::int64_t>(arrived() + 300, kKeys);
            waitUntil("keys are on their way",
                      [&] { return arrived() >= wanted || applier.state() == QProcess::NotRunning; });
        }

        /// Empty if it succeeded; else what it said.
        std::string finish() {
            applier.waitForFinished(120'000);
            return applier.state() == QProcess::NotRunning && applier.exitCode() == 0
                       ? ""
                       : "failed: " + applier.readAllStandardError().toStdString();
        }

        LiveCluster& cluster;
        Scratch scratch;
        QProcess applier;
    };

private Q_SLOTS:
    void killsAndRandomPlansLoseNothing_data() { addServerRows(); }
    void killsAndRandomPlansLoseNothing() {
        FETCH_SERVER()
        const int rounds = std::max(3, qEnvironmentVariableIntValue("SLOTSCOPE_ROUNDS"));
        LiveCluster cluster(build, {.primaries = 4});
        cluster.fill(kKeys);
        SteadyWriter writer(cluster);
        std::mt19937 random(rounds);
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        int killedMidway = 0;
        int leftOpen = 0;
        for (int round = 0; round < rounds || killedMidway < rounds; ++round) {
            const std::vector<std::string> apply{
                "apply", cluster.target(), path, "--yes", "--method", round % 2 == 0 ? "classic" : "auto"};
            VERIFY_OK(savePlan(randomPlan(cluster.topology(), random, 60), path));
            QElapsedTimer timer;
            timer.start();
            VERIFY_RUNS(cli(apply));

            // The next plan takes about as long, and the kill falls anywhere in it.
            const auto instant = static_cast<int>(random() % (timer.elapsed() + 20));
            VERIFY_OK(savePlan(randomPlan(cluster.topology(), random, 60), path));
            QProcess applier;
            startCli(applier, apply);
            killedMidway += applier.waitForFinished(instant) ? 0 : 1;
            applier.kill();
            applier.waitForFinished();
            leftOpen +=
                cli({"status", cluster.target(), "--json"}).json()["open_slots"][0].isDouble() ? 1 : 0;
            VERIFY_RUNS(cli(apply));
            QCOMPARE(cluster.checkProblems(), ""s);
        }
        qInfo("%d kills, of which %d left slots open", killedMidway, leftOpen);
        QCOMPARE(writer.finish(), ""s);
        QCOMPARE(cluster.missingFromFill(kKeys), 0);
    }

    void aFailoverOfEitherEndMidMoveLosesNothing_data() { addServerRows(); }
    void aFailoverOfEitherEndMidMoveLosesNothing() {
        FETCH_SERVER()
        LiveCluster cluster(build);
        cluster.fill(kKeys);
        SlowMove move(cluster);
        for (const int replica : {3, 4}) {
            move.waitForKeys();
            cluster[replica].call({"CLUSTER", "FAILOVER"});
            waitUntil("the replica is promoted",
                      [&] { return cluster[replica].infoField("role") == "master"; });
        }
        QCOMPARE(move.finish(), ""s);
        QCOMPARE(cluster.ownerOf(3300).id(), cluster[4].id());
        QCOMPARE(cluster.missingFromFill(kKeys) + cluster.missingFromFill(SlowMove::kKeys, "{b}"), 0);
        QCOMPARE(cluster.checkProblems(), ""s);
    }

    void aSourceThatDiesMidMoveIsReplacedAndTheMoveFinishes_data() { addServerRows(); }
    void aSourceThatDiesMidMoveIsReplacedAndTheMoveFinishes() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.server = {.arguments = {"--cluster-node-timeout", "4000"}}});
        SlowMove move(cluster);
        move.waitForKeys();
        cluster[0].kill();
        QCOMPARE(move.finish(), ""s);
        QCOMPARE(cluster.ownerOf(3300).id(), cluster[1].id());
        QCOMPARE(cluster.missingFromFill(SlowMove::kKeys, "{b}"), 0);
    }

    void aFrozenTargetDoesNotTakeItsSourceDown() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        cluster.fill(300'000, 10);
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        VERIFY_RUNS(cli(
            {"plan", "move", cluster.target(), "--slots", "0-4999", "--to", cluster[1].id(), "-o", path}));
        QProcess applier;
        startCli(applier, {"apply", cluster.target(), path, "--yes"});
        waitUntil("keys are on their way", [&] {
            return cluster[1].call({"CLUSTER", "COUNTKEYSINSLOT", "200"}).integer > 0;
        });
        cluster[1].freeze();
        QVERIFY(applier.waitForFinished(90'000));
        QCOMPARE(applier.exitCode(), 1);
        const Reply slowLog = cluster[0].call({"SLOWLOG", "GET", "128"});
        QVERIFY(std::ranges::count_if(slowLog.elements, [](const Reply& entry) {
                    return entry[3][0].text == "MIGRATE" && entry[2].integer > 240'000;
                }) <= 12);
        cluster[1].thaw();
        waitUntil("the cluster is up", [&] {
            return cluster[0].call({"CLUSTER", "INFO"}).text.starts_with("cluster_state:ok");
        });
        VERIFY_RUNS(cli({"apply", cluster.target(), path, "--yes"}));
        QCOMPARE(cluster.missingFromFill(300'000), 0);
    }

    void aTargetThatRestartsEmptyStopsTheMove() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        SlowMove move(cluster);
        move.waitForKeys();
        cluster[1].kill();
        cluster[1].start();
        VERIFY_CONTAINS(move.finish(), "restarted during the move");
    }

    void aTargetThatItsClientsFillIsNotMadeToEvict_data() { addServerRows(); }
    void aTargetThatItsClientsFillIsNotMadeToEvict() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        cluster.fill(30'000, 1000);
        cluster[1].call({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
        cluster[1].call({"CONFIG", "SET", "maxmemory",
                         std::to_string(std::stoll(cluster[1].infoField("used_memory")) + 18'000'000)});
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        VERIFY_RUNS(cli(
            {"plan", "move", cluster.target(), "--slots", "0-4999", "--to", cluster[1].id(), "-o", path}));
        QProcess applier;
        startCli(applier, {"apply", cluster.target(), path, "--yes", "--max-rate", "2"});
        waitUntil("a slot has moved", [&] { return cluster.ownerOf(0).id() == cluster[1].id(); });
        cluster.fill(10'000, 1000, "{c}"); // in the target's slots
        QVERIFY(applier.waitForFinished(60'000));
        VERIFY_CONTAINS(applier.readAllStandardError().toStdString(), "about to reach its maxmemory");
        QCOMPARE(cluster[1].infoField("evicted_keys"), "0"s);
    }

    void ctrlCStopsWithNoSlotOpenAndARivalIsRefused() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        cluster.fill(kKeys);
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        VERIFY_RUNS(cli(
            {"plan", "move", cluster.target(), "--slots", "0-4999", "--to", cluster[1].id(), "-o", path}));
        QProcess applier;
        startCli(applier, {"apply", cluster.target(), path, "--yes", "--max-rate", "0.2"});
        waitUntil("a slot has moved", [&] { return cluster.ownerOf(0).id() == cluster[1].id(); });
        VERIFY_EXITS(cli({"apply", cluster.target(), path, "--yes"}), 1, "is applying plan");
        ::kill(static_cast<pid_t>(applier.processId()), SIGINT);
        QVERIFY(applier.waitForFinished());
        VERIFY_CONTAINS(applier.readAllStandardError().toStdString(), "Cancelled, with no slot open");
        QCOMPARE(applier.exitCode(), 1);
        QVERIFY(cli({"status", cluster.target(), "--json"}).json()["open_slots"][0].isUndefined());
        QCOMPARE(cluster.ownerOf(4999).id(), cluster[0].id());
    }
};

SLOTSCOPE_SUITE(SurvivalTest)

} // namespace slotscope

#include "survival_test.moc"
