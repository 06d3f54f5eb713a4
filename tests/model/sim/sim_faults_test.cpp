#include "tests/model/sim/sandbox.h"
#include "tests/support/suite.h"

namespace slotscope {

class SimFaultsTest : public QObject {
    Q_OBJECT

    static Node seenBy(Probe& observer, const NodeId& id) { return *observer.view().find(id); }

private Q_SLOTS:
    void repliesTakeTheRoundTripAndKeepTheirOrder() {
        Sandbox cluster;
        const TimePoint start = cluster.loop.clock().now();
        std::vector<Duration> arrivals(2);
        for (const int index : {0, 1}) {
            cluster.simulator.setLatency(index == 0 ? 80ms : 2ms);
            cluster[0].connection().send(
                {{"PING"}}, 1s, [&, index](auto&&) { arrivals[index] = cluster.loop.clock().now() - start; });
        }
        cluster.advance(1s);
        QVERIFY(arrivals[0] >= 41ms && arrivals[0] <= arrivals[1] && arrivals[1] < 42ms);
    }

    void aHandlerMayDestroyItsConnection() {
        Sandbox cluster;
        auto connection = cluster.simulator.open(cluster[0].address());
        int handled = 0;
        for (const char* command : {"PING", "DBSIZE"}) {
            connection->send({{command}}, 1s, [&](auto&&) {
                ++handled;
                connection.reset();
            });
        }
        cluster.advance(2s);
        QCOMPARE(handled, 1);
        QVERIFY(cluster[0].info().field("cmdstat_dbsize").starts_with("calls=1,"));
    }

    void aKilledNodeBreaksConnectionsAndRestartsWithItsKeys() {
        Sandbox cluster;
        const Info before = cluster[0].info();
        cluster.simulator.kill(cluster[0].address());
        QCOMPARE(errorOf(cluster.connect(0).send({{"PING"}})), "connection refused");
        cluster.simulator.restore(cluster[0].address());
        QCOMPARE(errorOf(cluster[0].send({{"PING"}})), "the server closed the connection");
        QCOMPARE(errorOf(cluster[0].send({{"PING"}})), "the server closed the connection");
        const Info after = cluster.connect(0).info();
        QVERIFY(after.field("run_id") != before.field("run_id"));
        QVERIFY(after.number("total_commands_processed") < 1000);
        QCOMPARE(after.keys(), before.keys());
    }

    void aFrozenNodeTimesOutAndRunsTheCommandsWhenItThaws() {
        Sandbox cluster;
        cluster.simulator.freeze(cluster[0].address());
        VERIFY_CONTAINS(errorOf(cluster[0].send({{"DBSIZE"}}, 3s)), "no reply within 3");
        cluster.simulator.restore(cluster[0].address());
        QVERIFY(cluster.connect(0).info().field("cmdstat_dbsize").starts_with("calls=1,"));
    }

    void aDeadPrimaryIsReplacedAfterTheNodeTimeoutAndReturnsAsAReplica() {
        Sandbox cluster;
        const NodeId dead = cluster[0].id();
        cluster.simulator.kill(cluster[0].address());
        cluster.advance(14s);
        QCOMPARE(cluster[3].info().field("master_link_status"), "down");
        QVERIFY(!seenBy(cluster[1], dead).suspected);
        cluster.advance(1300ms);
        QVERIFY(seenBy(cluster[1], dead).suspected);
        cluster.advance(600ms);
        VERIFY_CONTAINS(cluster[1].call({"CLUSTER", "INFO"}).text, "cluster_state:fail");
        cluster.advance(2s);
        QVERIFY(seenBy(cluster[1], dead).failed);
        QCOMPARE(seenBy(cluster[1], cluster[3].id()).slots.toString(), "0-5460");
        VERIFY_CONTAINS(cluster[1].call({"CLUSTER", "INFO"}).text, "cluster_state:ok");

        cluster.simulator.restore(cluster[0].address());
        cluster.advance(1s);
        QVERIFY(!seenBy(cluster[1], dead).failed);
        QCOMPARE(seenBy(cluster[1], dead).primaryId, cluster[3].id());
        QCOMPARE(cluster.simulator.lostKeys(), 0);
    }

    void thereIsNoElectionWithoutAMajority() {
        Sandbox cluster;
        cluster.simulator.kill(cluster[0].address());
        cluster.simulator.freeze(cluster[1].address());
        VERIFY_CONTAINS(cluster[3].call({"CLUSTER", "FAILOVER"}).text, "please use CLUSTER FAILOVER FORCE");
        QCOMPARE(shown(cluster[3].call({"CLUSTER", "FAILOVER", "FORCE"})), "+OK");
        cluster.advance(1min);
        QVERIFY(cluster[3].self().isReplica());
        cluster.simulator.restore(cluster[1].address());
        cluster.advance(3s);
        QVERIFY(cluster[3].self().isPrimary());
    }

    void onlyAForcedFailoverPassesAFrozenPrimary() {
        Sandbox cluster;
        cluster.simulator.freeze(cluster[0].address());
        QCOMPARE(shown(cluster[3].call({"CLUSTER", "FAILOVER"})), "+OK");
        cluster.advance(8s);
        QVERIFY(cluster[3].self().isReplica());
        cluster[3].call({"CLUSTER", "FAILOVER", "FORCE"});
        cluster.advance(1s);
        QVERIFY(cluster[3].self().isPrimary());
    }

    void aFrozenReplicaFallsBehind() {
        Sandbox cluster;
        cluster.simulator.freeze(cluster[3].address());
        cluster.advance(5s);
        const Info info = cluster[0].info();
        const Info::Field replica{"slave0", info.field("slave0")};
        QCOMPARE(replica.part("lag"), 5);
        QVERIFY(*info.number("master_repl_offset") - *replica.part("offset") > 1e6);
    }

    void aUserMayLackRights() {
        Scenario scenario = Sandbox::featureStore();
        scenario.deniedCommands = {"config", "cluster|failover"};
        Sandbox cluster(scenario);
        const std::string denial = "User default has no permissions to run the 'cluster|failover' command";
        QCOMPARE(shown(cluster[3].call({"CLUSTER", "FAILOVER"})), "-NOPERM " + denial);
        QCOMPARE(shown(cluster[3].call({"ACL", "DRYRUN", "default", "CLUSTER", "FAILOVER"})), "$" + denial);
        QVERIFY(cluster[3].call({"CONFIG", "GET", "save"}).isError("NOPERM"));
    }

    void aLargeClusterHasDistinctAddressesAndSurvivesAFault() {
        Scenario scenario = Sandbox::featureStore();
        scenario.shards = 300;
        Sandbox cluster(scenario);
        const std::vector<Address> addresses = cluster.simulator.addresses();
        QCOMPARE(std::set(addresses.begin(), addresses.end()).size(), 600U);
        for (int shard = 0; shard < 300; ++shard) {
            QVERIFY(addresses[shard].host != addresses[300 + shard].host);
        }
        cluster.simulator.kill(addresses[0]);
        cluster.advance(20s);
        QVERIFY(seenBy(cluster[599], cluster[300].id()).slots.contains(0));
    }
};

SLOTSCOPE_SUITE(SimFaultsTest)

} // namespace slotscope

#include "sim_faults_test.moc"
