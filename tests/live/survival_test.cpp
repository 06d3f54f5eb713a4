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
        cluster.fill(4000, 100, "{b}"); // in slot 3300
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        VERIFY_RUNS(cli(
            {"plan", "move", cluster.target(), "--slots", "3300-3340", "--to", cluster[1].id(), "-o", path}));
        QProcess applier;
        startCli(applier,
                 {"apply", cluster.target(), path, "--yes", "--method", "classic", "--max-rate", "0.15"});
        for (const int replica : {3, 4}) {
            const auto arrived = [&] {
                return cluster[1].call({"CLUSTER", "COUNTKEYSINSLOT", "3300"}).integer;
            };
            waitUntil("keys are on their way", [&, before = arrived()] {
                if (applier.state() == QProcess::NotRunning) {
                    throw std::runtime_error(applier.readAllStandardError().toStdString());
                }
                return arrived() > before + 300;
            });
            cluster[replica].call({"CLUSTER", "FAILOVER"});
            waitUntil("the replica is promoted",
                      [&] { return cluster[replica].infoField("role") == "master"; });
        }
        QVERIFY(applier.waitForFinished(90'000));
        QVERIFY2(applier.exitCode() == 0, applier.readAllStandardError());
        QCOMPARE(cluster.ownerOf(3300).id(), cluster[4].id());
        QCOMPARE(cluster.missingFromFill(kKeys) + cluster.missingFromFill(4000, "{b}"), 0);
        QCOMPARE(cluster.checkProblems(), ""s);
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
