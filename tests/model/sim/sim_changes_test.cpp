#include "cluster/topology.h"
#include "tests/model/sim/sandbox.h"
#include "tests/support/suite.h"

#include <random>

namespace slotscope {

class SimChangesTest : public QObject {
    Q_OBJECT

    static Scenario acting(Product product, std::string_view version) {
        Scenario scenario = Sandbox::featureStore();
        scenario.version = ServerVersion::parse(product, version);
        scenario.spareNodes = 1;
        return scenario;
    }

    static void meet(Probe& node, Probe& other) {
        node.call({"CLUSTER", "MEET", other.address().host, std::to_string(other.address().port)});
    }

private Q_SLOTS:
    void othersHearOfAMoveAfterADelay() {
        Sandbox cluster;
        const NodeId target = cluster[1].id();
        cluster.move(0, 0, 1);
        QVERIFY(!cluster[2].view().find(target)->slots.contains(0));
        cluster.advance(50ms);
        QVERIFY(cluster[2].view().find(target)->slots.contains(0));
    }

    void chainedClosesLoseKeys() {
        Sandbox cluster;
        const std::int64_t keys = cluster[0].count(0);
        cluster.carry(0, 0, 2);
        cluster.carry(6000, 1, 0);
        cluster[2].setSlot(0, "NODE", cluster[2]);
        cluster[0].setSlot(6000, "NODE", cluster[0]);
        cluster[0].setSlot(0, "NODE", cluster[2]);
        cluster[1].setSlot(6000, "NODE", cluster[0]);
        cluster.advance(1s);
        QCOMPARE(cluster.simulator.lostKeys(), keys);
    }

    void equalEpochsAreToldApart() {
        Sandbox cluster;
        cluster.carry(16000, 2, 0);
        cluster.carry(16001, 2, 1);
        cluster[0].setSlot(16000, "NODE", cluster[0]);
        cluster[1].setSlot(16001, "NODE", cluster[1]);
        QCOMPARE(cluster[0].self().configEpoch, cluster[1].self().configEpoch);
        cluster.advance(1s);
        QCOMPARE(cluster[0].self().configEpoch > cluster[1].self().configEpoch,
                 cluster[0].id() < cluster[1].id());
        QVERIFY(cluster[0].self().configEpoch != cluster[1].self().configEpoch);
    }

    void afterAnyOrderlyChangesAllAgreeAndNoKeyIsLost() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Sandbox cluster({.version = {Product::Redis, {8, 8, 0}}, .data = {.keys = 3 * kSlotCount}}, seed);
            std::mt19937_64 random(seed);
            const auto primary = [&](int shard) {
                return cluster[shard].self().isPrimary() ? shard : shard + 3;
            };
            for (int step = 0; step < 8; ++step) {
                const int shard = static_cast<int>(random() % 3);
                const int source = primary(shard);
                const Address asleep = cluster[(primary((shard + 2) % 3) + 3) % 6].address();
                const int target = primary((shard + 1) % 3);
                cluster.simulator.freeze(asleep);
                if (random() % 3 == 0) {
                    cluster[(source + 3) % 6].call({"CLUSTER", "FAILOVER"});
                } else {
                    cluster.move(cluster[source].self().slots.ranges().front().first, source, target);
                }
                cluster.advance(1s);
                cluster.simulator.restore(asleep);
                cluster.advance(1s);
            }
            const Topology map(cluster[0].view().nodes);
            RC_ASSERT(map.covered() == SlotSet::all());
            RC_ASSERT(std::ranges::all_of(cluster.nodes,
                                          [&](Probe& node) { return Topology(node.view().nodes) == map; }));
            RC_ASSERT(cluster.simulator.lostKeys() == 0);
        }));
    }

    void onlyValkeyKeepsAnOpenSlotThroughAFailover() {
        for (const Product product : {Product::Redis, Product::Valkey}) {
            Sandbox cluster(acting(product, "9.1.0"));
            cluster.carry(0, 0, 1);
            cluster[3].call({"CLUSTER", "FAILOVER"});
            cluster.advance(1s);
            QCOMPARE(cluster[3].self().markers.size(), product == Product::Valkey ? 1U : 0U);
            QCOMPARE(cluster[1].self().markers.at(0).peer, cluster[product == Product::Valkey ? 3 : 0].id());
        }
    }

    void aFullTargetRefusesKeys() {
        Scenario scenario = Sandbox::featureStore();
        scenario.maxMemory = std::int64_t{5} << 30U;
        Sandbox cluster(scenario);
        cluster.carry(0, 0, 1);
        VERIFY_CONTAINS(cluster[0].migrate(cluster[1].address(), cluster[0].keys(0)).text, "error: OOM");
        QCOMPARE(cluster[1].count(0), 0);
    }

    void anAtomicMoveTakesTimeForItsBytes() {
        Sandbox cluster;
        const auto memory = [&] { return *cluster[1].info().keyMemory(); };
        const double before = memory();
        cluster[1].call({"CLUSTER", "MIGRATION", "IMPORT", "0", "1999"});
        cluster.advance(3s);
        QVERIFY(std::abs(memory() - before - 716e6) < 25e6);
        QVERIFY(cluster[0].count(0) > 0 && cluster[0].self().slots.contains(0));
        cluster.advance(10s);
        QVERIFY(cluster[1].count(0) > 0 && cluster[1].self().slots.contains(1999));
        QCOMPARE(cluster.simulator.lostKeys(), 0);
    }

    void whenItsSourceFailsOverOnlyRedisRetriesAnAtomicMove() {
        for (const Product product : {Product::Redis, Product::Valkey}) {
            Sandbox cluster(acting(product, "9.1.0"));
            QVERIFY(!(product == Product::Redis
                          ? cluster[1].call({"CLUSTER", "MIGRATION", "IMPORT", "0", "999"})
                          : cluster[0].call({"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "0", "999", "NODE",
                                             cluster[1].id()}))
                         .isError());
            cluster[3].call({"CLUSTER", "FAILOVER"});
            cluster.advance(20s);
            QCOMPARE(cluster[1].self().slots.contains(0), product == Product::Redis);
            QCOMPARE(cluster[3].count(0) > 0, product == Product::Valkey);
        }
    }

    void anAtomicMoveOutlastsASourceThatRestartsOrHangs() {
        for (const bool restarts : {true, false}) {
            Sandbox cluster;
            cluster[1].call({"CLUSTER", "MIGRATION", "IMPORT", "0", "999"});
            cluster.simulator.freeze(cluster[0].address());
            if (restarts) {
                cluster.simulator.kill(cluster[0].address());
                cluster.simulator.restore(cluster[0].address());
            }
            cluster.advance(1min);
            QVERIFY(cluster[1].self().slots.contains(0) && cluster[1].count(0) > 0);
        }
    }

    void aDrainedPrimaryAndItsReplicaFollowTheTarget() {
        for (const bool allowed : {true, false}) {
            Scenario scenario = Sandbox::featureStore();
            scenario.allowReplicaMigration = allowed;
            Sandbox cluster(scenario);
            cluster[2].call({"CLUSTER", "MIGRATION", "IMPORT", "0", "5460"});
            cluster.advance(2min);
            QCOMPARE(cluster[0].self().primaryId, allowed ? cluster[2].id() : "");
            QCOMPARE(cluster[3].self().primaryId, cluster[allowed ? 2 : 0].id());
            QCOMPARE(cluster.simulator.lostKeys(), 0);
        }
    }

    void aNewReplicaTakesTimeToCopyItsPrimary() {
        Sandbox cluster(acting(Product::Redis, "8.8.0"));
        meet(cluster[6], cluster[1]);
        cluster.advance(1s);
        QCOMPARE(shown(cluster[6].call({"CLUSTER", "REPLICATE", cluster[0].id()})), "+OK");
        cluster.advance(10s);
        QCOMPARE(cluster[6].info().field("master_link_status"), "down");
        cluster.advance(20s);
        QCOMPARE(cluster[6].info().field("master_link_status"), "up");
        QVERIFY(cluster[6].info().number("instantaneous_ops_per_sec") > 10'000);
    }

    void forgettingSpreadsFromRedis8AndWearsOffBefore() {
        for (const bool spreads : {true, false}) {
            Sandbox cluster(acting(Product::Redis, spreads ? "8.8.0" : "7.0.15"));
            const NodeId id = cluster[5].id();
            cluster[0].call({"CLUSTER", "FORGET", id});
            cluster.advance(30s);
            QVERIFY(cluster[0].view().find(id) == nullptr);
            QCOMPARE(cluster[1].view().find(id) == nullptr, spreads);
            cluster.advance(31s);
            QCOMPARE(cluster[0].view().find(id) == nullptr, spreads);
        }
    }

    void aHardResetLeavesTheOldIdWithoutAnAddress() {
        Sandbox cluster;
        const NodeId id = cluster[5].id();
        cluster[5].call({"CLUSTER", "RESET", "HARD"});
        cluster.advance(1s);
        QVERIFY(!cluster[0].view().find(id)->address.dialable());
    }

    void slotsWithoutAnOwnerCanBeAdded() {
        Scenario scenario = Sandbox::featureStore();
        scenario.replicasEach = 0;
        Sandbox cluster(scenario);
        const NodeId gone = cluster[2].id();
        cluster.simulator.kill(cluster[2].address());
        cluster[0].call({"CLUSTER", "FORGET", gone});
        QCOMPARE(shown(cluster[0].call({"CLUSTER", "ADDSLOTS", "16383"})), "+OK");
        cluster.advance(1s);
        QCOMPARE(Topology(cluster[1].view().nodes).covered().toString(), "0-10921,16383");
    }
};

SLOTSCOPE_SUITE(SimChangesTest)

} // namespace slotscope

#include "sim_changes_test.moc"
