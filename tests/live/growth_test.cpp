#include "tests/support/cli_run.h"
#include "tests/support/steady_writer.h"
#include "tests/support/suite.h"

#include <span>

namespace slotscope {

using namespace std::string_literals;

class GrowthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fromThreeShardsToSixAndBack_data() { addServerRows(); }
    void fromThreeShardsToSixAndBack() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.server = {.password = "pw"}});
        const std::string target = "redis://:pw@" + cluster.target();
        cluster.fill(30'000);
        SteadyWriter writer(cluster);
        std::vector<std::string> spares(6);
        std::ranges::generate(spares, [&] { return cluster.addSpare().address().toString(); });
        const auto shards = [&] {
            return std::ranges::count_if(cluster.topology().nodes(),
                                         [](const Node& node) { return node.slots.size() > 2000; });
        };

        cluster[6].call({"CONFIG", "SET", "masterauth", ""});
        VERIFY_EXITS(planAndApply(target, {"add-node", spares[0]}), 1, "has no masterauth");
        cluster[6].call({"CONFIG", "SET", "masterauth", "pw"});
        VERIFY_RUNS(planAndApply(target, {"add-node", spares[0]}));
        VERIFY_RUNS(planAndApply(target, {"add-node", spares[1], "--replica-of", spares[0]}));
        VERIFY_RUNS(
            planAndApply(target, {"add-node", fmt::format("{}", fmt::join(std::span(spares).subspan(2), ",")),
                                  "--replicas", "1"}));
        QCOMPARE(cluster.checkProblems(), ""s);
        VERIFY_RUNS(planAndApply(target, {"rebalance", "--by", "slots"}));
        QCOMPARE(cluster.checkProblems(), ""s);
        QCOMPARE(shards(), 6);
        QCOMPARE(std::ranges::count_if(cluster.topology().nodes(), &Node::isReplica), 6);

        // One shard by hand, and two at a stroke.
        VERIFY_EXITS(planAndApply(target, {"remove-node", spares[0]}), 1, "drain it first");
        VERIFY_RUNS(planAndApply(target, {"drain", spares[0]}));
        QCOMPARE(cluster.checkProblems(), ""s);
        VERIFY_RUNS(planAndApply(target, {"remove-node", spares[0]}));
        VERIFY_RUNS(planAndApply(target, {"remove-node", spares[1]}));
        for (const int primary : {2, 3}) {
            QCOMPARE(cluster.checkProblems(), ""s);
            VERIFY_RUNS(planAndApply(target, {"remove-node", spares[primary], "--whole-shard"}));
        }
        QCOMPARE(cluster.checkProblems(), ""s);
        QCOMPARE(shards(), 3);
        for (int index = 0; index < cluster.size(); ++index) {
            QCOMPARE(std::ranges::count(cluster[index].call({"CLUSTER", "NODES"}).text, '\n'),
                     index < 6 ? 6 : 1);
        }
        QCOMPARE(writer.finish(), ""s);
        QCOMPARE(cluster.missingFromFill(30'000), 0);
    }

    void onlyAnEmptyLoneClusterNodeMayJoin() {
        const ServerBuild build = ServerBuild::debian();
        LiveCluster cluster(build, {.replicasEach = 0});
        LiveCluster other(build, {.primaries = 2, .replicasEach = 0});
        const LiveServer standalone(build, {.clusterEnabled = false});
        VERIFY_EXITS(planAndApply(cluster.target(), {"add-node", other.target()}), 1, "not empty and alone");
        VERIFY_EXITS(planAndApply(cluster.target(), {"add-node", standalone.address().toString()}), 1,
                     "does not have cluster mode");
        VERIFY_EXITS(planAndApply(cluster.target(), {"add-node", cluster[1].address().toString()}), 1,
                     "part of this cluster already");
        if (const ServerBuild old = ServerBuild::named("redis-6.2"); !old.server.isEmpty()) {
            VERIFY_EXITS(planAndApply(cluster.target(), {"add-node", LiveServer(old).address().toString()}),
                         1, "target-version");
        }
        QCOMPARE(cluster.topology().nodes().size(), 3U);
    }

    void aReplicaChangesShardAndADeadOneIsRemoved_data() { addServerRows(); }
    void aReplicaChangesShardAndADeadOneIsRemoved() {
        FETCH_SERVER()
        LiveCluster cluster(
            build, {.primaries = 2, .server = {.arguments = {"--cluster-allow-replica-migration", "no"}}});
        cluster.fill(1000);
        VERIFY_EXITS(planAndApply(cluster.target(), {"replicate", cluster[2].id(), "--of", cluster[1].id()}),
                     0, "will have no replica");
        QCOMPARE(cluster[2].call({"DBSIZE"}).integer, cluster[1].call({"DBSIZE"}).integer);
        cluster[3].kill();
        VERIFY_RUNS(planAndApply(cluster.target(), {"remove-node", cluster[3].id()}));
        for (const int index : {0, 1, 2}) {
            QVERIFY(cluster[index].call({"CLUSTER", "NODES"}).text.find(cluster[3].id()) ==
                    std::string::npos);
        }
    }

    void blockedCommandsAreFoundBeforeAPlanStarts() {
        LiveCluster cluster(ServerBuild::debian(),
                            {.server = {.arguments = {"--rename-command", "MIGRATE", "", "--rename-command",
                                                      "SLOWLOG", ""}}});
        cluster.fill(1000);
        for (int index = 0; index < cluster.size(); ++index) {
            cluster[index].call({"ACL", "SETUSER", "default", "-cluster|failover", "-cluster|forget"});
        }
        VERIFY_EXITS(cli({"watch", cluster.target(), "--count", "1"}), 0, "Healthy");
        VERIFY_EXITS(planAndApply(cluster.target(), {"move", "--slots", "0-9", "--to", cluster[1].id()}), 1,
                     "will not run MIGRATE");
        VERIFY_EXITS(planAndApply(cluster.target(), {"failover", cluster[3].id()}), 1,
                     "will not run CLUSTER FAILOVER");
        VERIFY_EXITS(planAndApply(cluster.target(), {"remove-node", cluster[3].id()}), 1,
                     "will not run CLUSTER FORGET");

        cluster[0].call({"CONFIG", "SET", "cluster-announce-hostname",
                         "orders-0001-001.orders.ab12cd.use1.cache.amazonaws.com"});
        VERIFY_EXITS(planAndApply(cluster.target(), {"failover", cluster[3].id()}), 1,
                     "\naws elasticache test-failover --replication-group-id orders --node-group-id 0001\n");
        QCOMPARE(cluster.checkProblems(), ""s);
    }
};

SLOTSCOPE_SUITE(GrowthTest)

} // namespace slotscope

#include "growth_test.moc"
