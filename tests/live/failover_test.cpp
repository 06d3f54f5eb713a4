#include "tests/support/cli_run.h"
#include "tests/support/steady_writer.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class FailoverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachOfManyInARowEndsWithAllAgreed_data() { addServerRows(); }
    void eachOfManyInARowEndsWithAllAgreed() {
        FETCH_SERVER()
        // By default Redis makes a node wait a minute between its elections, which only the long form can
        // afford.
        const bool longForm = qEnvironmentVariableIsSet("SLOTSCOPE_ROUNDS");
        LiveCluster cluster(
            build, {.server = {.arguments = longForm ? QStringList()
                                                     : QStringList{"--cluster-node-timeout", "3000"}}});
        SteadyWriter writer(cluster);
        for (int round = 0; round < (longForm ? 20 : 7); ++round) {
            const int promoted = (round + 3) % 6;
            VERIFY_EXITS(planAndApply(cluster.target(), {"failover", cluster[promoted].id()}), 0,
                         "paused for at most");
            for (int viewer = 0; viewer < cluster.size(); ++viewer) {
                const NodesView view = parseNodes(cluster[viewer].call({"CLUSTER", "NODES"}).text).value();
                QVERIFY(view.find(cluster[promoted].id())->slots.size() > 5000);
                QCOMPARE(view.find(cluster[round % 6].id())->primaryId, cluster[promoted].id());
            }
            writer.waitForWrites(100);
        }
        QCOMPARE(writer.finish(), ""s);
        QCOMPARE(cluster.checkProblems(), ""s);
    }

    void aHostIsEvacuatedAndRestored_data() { addServerRows(); }
    void aHostIsEvacuatedAndRestored() {
        FETCH_SERVER()
        LiveCluster cluster(
            build, {.hosts = {"127.0.0.2", "127.0.0.2", "127.0.0.3", "127.0.0.3", "127.0.0.4", "127.0.0.2"}});
        const std::string target = cluster[2].address().toString();
        cluster.fill(5000);
        SteadyWriter writer(cluster);
        VERIFY_EXITS(cli({"hosts", target}), 0, "1 of 3: no majority");
        VERIFY_RUNS(cli({"label", target, cluster[2].id(), "--zone", "east"}));
        VERIFY_RUNS(cli({"label", target, cluster[5].id(), "--zone", "east"}));
        VERIFY_EXITS(cli({"plan", "evacuate", target, "east"}), 1, "nowhere to go");

        const Scratch scratch;
        const std::string evacuation = scratch.path("evacuation.json");
        VERIFY_RUNS(cli({"plan", "evacuate", target, "127.0.0.2", "-o", evacuation}));
        VERIFY_EXITS(cli({"apply", target, evacuation, "--yes"}), 0, "127.0.0.2 is safe to stop");
        for (const int index : {0, 1, 5}) {
            cluster[index].kill();
        }
        writer.waitForWrites(500);
        VERIFY_EXITS(planAndApply(target, {"restore", evacuation}), 1, "nodes-up");
        for (const int index : {0, 1, 5}) {
            cluster[index].start();
        }
        VERIFY_RUNS(planAndApply(target, {"restore", evacuation}));
        // Any sooner, and the votes for a restarted node can be lost.
        QVERIFY(std::stoi(cluster[0].infoField("uptime_in_seconds")) >= 2);
        QVERIFY(cluster.ownerOf(0).id() == cluster[0].id() && cluster.ownerOf(6000).id() == cluster[1].id());
        writer.waitForWrites(200);
        QCOMPARE(writer.finish(), ""s);
        QCOMPARE(cluster.missingFromFill(5000), 0);
        QCOMPARE(cluster.checkProblems(), ""s);
    }

    void aReplicaWithAnotherShardsKeysIsNotForced() {
        LiveCluster cluster(ServerBuild::debian(), {.server = {.password = "pw"}});
        cluster.fill(1000);
        cluster.waitUntilSettled();
        cluster[4].call({"CONFIG", "SET", "cluster-replica-no-failover", "yes"});
        cluster[3].call({"CONFIG", "SET", "cluster-replica-no-failover", "yes", "masterauth", "wrong"});
        cluster[3].call({"CLUSTER", "REPLICATE", cluster[1].id()});
        cluster[1].kill();
        const std::string target = "redis://:pw@" + cluster.target();
        VERIFY_EXITS(planAndApply(target, {"failover", cluster[3].id(), "--force"}), 1,
                     "the data-loss check failed");
    }

    void aDeadPrimaryIsReplacedOnlyByChoice_data() { addServerRows(); }
    void aDeadPrimaryIsReplacedOnlyByChoice() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.server = {.arguments = {"--cluster-replica-no-failover", "yes"}}});
        const std::string target = cluster[5].address().toString();
        cluster.fill(5000);
        cluster.waitUntilSettled();
        cluster[0].kill();
        VERIFY_EXITS(planAndApply(target, {"failover", cluster[3].id()}), 1,
                     "is down, and a planned failover needs it");
        QCOMPARE(cluster[3].infoField("role"), "slave"s);
        VERIFY_RUNS(planAndApply(target, {"failover", cluster[3].id(), "--force"}));
        QCOMPARE(cluster.missingFromFill(5000), 0);

        cluster[1].kill();
        cluster[2].kill();
        VERIFY_EXITS(planAndApply(target, {"failover", cluster[4].id(), "--force"}), 1, "quorum");
        VERIFY_RUNS(planAndApply(target, {"failover", cluster[4].id(), "--takeover"}));
        VERIFY_RUNS(planAndApply(target, {"failover", cluster[5].id(), "--force"}));
        QCOMPARE(cluster.missingFromFill(5000), 0);
    }
};

SLOTSCOPE_SUITE(FailoverTest)

} // namespace slotscope

#include "failover_test.moc"
