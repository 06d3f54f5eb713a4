#include "tests/model/sim/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

#include <random>

namespace slotscope {

class SimDrillsTest : public QObject {
    Q_OBJECT

    using Kind = Drill::Kind;

    static Result<> start(Sandbox& cluster, Kind kind, const std::vector<int>& nodes = {}, Slot slot = 0) {
        Drill drill{.kind = kind, .slot = slot};
        for (const int node : nodes) {
            drill.nodes.push_back(cluster[node].address());
        }
        return cluster.simulator.start(drill);
    }

    static bool isUp(Probe& node) {
        return node.call({"CLUSTER", "INFO"}).text.starts_with("cluster_state:ok");
    }

    static double lagBytes(Sandbox& cluster) {
        return *cluster[0].info().number("master_repl_offset") -
               *cluster[3].info().number("slave_repl_offset");
    }

private Q_SLOTS:
    void theTypesAreInTheOrderOfTheKinds() {
        for (const DrillType& type : kDrillTypes) {
            QCOMPARE(typeOf(type.kind).title, type.title);
        }
    }

    void repliesKeepTheirOrderThoughTheClockJumps() {
        // As a real one does whenever the thread is put aside.
        struct JumpyClock : VirtualClock {
            TimePoint now() const override {
                return VirtualClock::now() + (jumped += (random() % 4 == 0 ? 20us : 0us));
            }
            mutable Duration jumped{};
            mutable std::minstd_rand random{1};
        } clock;
        Simulator simulator(clock, smallScenario());
        const auto connection = simulator.open(simulator.addresses().front());
        std::vector<std::size_t> counts;
        for (std::size_t count = 1; count <= 50; ++count) {
            connection->send(Pipeline(count, {"CLUSTER", "MYID"}), 1h,
                             [&](const Result<Replies>& replies) { counts.push_back(replies->size()); });
        }
        while (counts.size() < 50) {
            QVERIFY(clock.step());
        }
        QVERIFY(std::ranges::is_sorted(counts));
    }

    void refusesWhatMakesNoSense() {
        Sandbox cluster;
        VERIFY_CONTAINS(errorOf(start(cluster, Kind::KillNode)), "Choose a node");
        VERIFY_CONTAINS(errorOf(cluster.simulator.start({Kind::KillNode, {{"192.0.2.1", 1}}})),
                        "No simulated");
        VERIFY_CONTAINS(errorOf(start(cluster, Kind::SlowReplica, {0})), "is a primary");
        VERIFY_CONTAINS(errorOf(start(cluster, Kind::Flush, {3})), "is a replica");
        VERIFY_CONTAINS(errorOf(start(cluster, Kind::Partition, {0, 1, 2, 3, 4, 5})), "both sides");
        VERIFY_CONTAINS(errorOf(start(cluster, Kind::OpenSlot, {}, kSlotCount)), "from 0 to 16383");
        QVERIFY(cluster.simulator.drills().empty());
        VERIFY_OK(start(cluster, Kind::BurstWrites));
        VERIFY_CONTAINS(errorOf(start(cluster, Kind::BurstWrites)), "in force already");
    }

    void aKilledPrimaryCostsItsSlotsTheTimeoutAndTheRestTheElection() {
        Sandbox cluster;
        VERIFY_OK(start(cluster, Kind::KillNode, {0}));
        cluster.advance(1min);
        const auto& outages = cluster.simulator.outages();
        QCOMPARE(outages.size(), 2U);
        QCOMPARE(outages[0].slots.toString(), "0-5460");
        QCOMPARE(outages[0].why, cluster[0].address().toString() + " is down");
        QVERIFY(outages[0].to && outages[0].length({}) > 16s && outages[0].length({}) < 17s);
        QCOMPARE(outages[1].slots.toString(), "5461-16383");
        VERIFY_CONTAINS(outages[1].why, "CLUSTERDOWN");
        QVERIFY(outages[1].to && outages[1].length({}) < 1100ms);
        QVERIFY(Info::Field({}, cluster[1].info().field("errorstat_CLUSTERDOWN")).part("count") > 5000);

        QCOMPARE(cluster.simulator.drills().size(), 1U);
        cluster.simulator.heal();
        cluster.advance(1s);
        QVERIFY(cluster.simulator.drills().empty() && cluster.connect(0).self().isReplica());
        QCOMPARE(outages.size(), 2U);
    }

    void aHostTakesAllItsNodes() {
        Sandbox cluster(loadScenario("social-graph").value());
        VERIFY_OK(start(cluster, Kind::KillHost, {2}));
        QVERIFY(cluster.simulator.drills().at(0).drill.nodes ==
                (std::vector{cluster[2].address(), cluster[3].address()}));
        cluster.advance(20s);
        QVERIFY(cluster[18].self().isPrimary() && cluster[19].self().isPrimary() && isUp(cluster[0]));
    }

    void droppedPacketsTimeOutAndLeadToAnElection() {
        Sandbox cluster;
        VERIFY_OK(start(cluster, Kind::DropPackets, {0}));
        VERIFY_CONTAINS(errorOf(cluster[0].send({{"PING"}}, 3s)), "no reply within 3");
        cluster.advance(15s);
        QVERIFY(cluster[3].self().isPrimary());
        VERIFY_CONTAINS(cluster.simulator.outages().at(0).why, "cannot be reached");
        cluster.simulator.heal();
        cluster.advance(1s);
        QCOMPARE(cluster.connect(0).self().primaryId, cluster[3].id());
        QCOMPARE(cluster.simulator.lostWrites(), 0);
    }

    void aPrimaryInTheMinorityLosesTheWritesThatItTookMeanwhile() {
        Sandbox cluster;
        const NodeId majority = cluster[1].id();
        VERIFY_OK(start(cluster, Kind::Partition, {0, 4}));
        const double before = *cluster[0].info().number("master_repl_offset");
        cluster.advance(14s);
        QVERIFY(isUp(cluster[0]) && cluster.simulator.outages().empty());
        const double taken = *cluster[0].info().number("master_repl_offset") - before;
        cluster.advance(16s);
        QVERIFY(!isUp(cluster[0]) && cluster[0].self().isPrimary() && cluster[4].self().isReplica());
        QVERIFY(cluster[0].view().find(majority)->suspected && !cluster[0].view().find(majority)->failed);
        QVERIFY(isUp(cluster[1]) && cluster[3].self().isPrimary());
        const double lostBytes = static_cast<double>(cluster.simulator.lostWrites()) * 358.6;
        QVERIFY(lostBytes > taken && lostBytes < 1.4 * taken);

        cluster.simulator.heal();
        cluster.advance(1s);
        QVERIFY(std::ranges::all_of(cluster.nodes, isUp) && cluster[0].self().isReplica());
        QVERIFY(std::ranges::all_of(cluster.simulator.outages(),
                                    [](const Outage& o) { return o.to.has_value(); }));
        QCOMPARE(cluster.simulator.lostKeys(), 0);
    }

    void keysDoNotCrossAPartition() {
        Sandbox cluster;
        cluster[1].setSlot(0, "IMPORTING", cluster[0]);
        VERIFY_OK(start(cluster, Kind::Partition, {1}));
        QVERIFY(cluster[0].migrate(cluster[1].address(), cluster[0].keys(0, 5)).isError("IOERR"));
        cluster[2].call({"CLUSTER", "MIGRATION", "IMPORT", "6000", "6000"});
        cluster.advance(5s);
        QVERIFY(!cluster[2].self().slots.contains(6000));
    }

    void onlyAForcedFailoverPromotesASlowReplicaAndThatLosesItsLag() {
        Sandbox cluster;
        VERIFY_OK(start(cluster, Kind::SlowReplica, {3}));
        VERIFY_OK(start(cluster, Kind::BurstWrites));
        cluster.advance(10s);
        QVERIFY(lagBytes(cluster) > 30e6 && cluster[0].info().number("mem_clients_slaves") > 30e6);
        cluster[3].call({"CLUSTER", "FAILOVER"});
        cluster.advance(6s);
        QVERIFY(cluster[3].self().isReplica());
        const Figure keys = cluster[0].info().keys();
        cluster[3].call({"CLUSTER", "FAILOVER", "TAKEOVER"});
        QVERIFY(cluster.simulator.lostWrites() > 80'000);
        QVERIFY(cluster[3].info().keys() < *keys - 20'000);
    }

    void aHealedReplicaCatchesUp() {
        Sandbox cluster;
        VERIFY_OK(start(cluster, Kind::SlowReplica, {3}));
        cluster.advance(10s);
        QVERIFY(lagBytes(cluster) > 1e6);
        cluster.simulator.heal();
        cluster.advance(1s);
        QVERIFY(lagBytes(cluster) < 1e5);
    }

    void aBurstFillsMemoryUntilWritesAreRefusedOrKeysEvicted() {
        for (const bool evicts : {false, true}) {
            Scenario scenario = Sandbox::featureStore();
            scenario.maxMemory = std::int64_t{7} << 30U;
            scenario.evictionPolicy = evicts ? "allkeys-lru" : "noeviction";
            Sandbox cluster(scenario);
            const Info before = cluster[1].info();
            VERIFY_OK(start(cluster, Kind::BurstWrites));
            cluster.advance(5min);
            const Info after = cluster[1].info();
            QVERIFY(after.keys() > before.keys());
            QVERIFY(std::abs(*after.usedMemory() / *after.maxMemory() - 1) < 0.005);
            QCOMPARE(after.number("evicted_keys") > 0, evicts);
            QCOMPARE(after.field("errorstat_OOM").empty(), evicts);
            cluster.simulator.heal();
            cluster.advance(2s);
            const Figure keys = cluster[0].info().keys();
            cluster.advance(1min);
            QCOMPARE(cluster[0].info().keys(), keys);
        }
    }

    void aHeatedKeyShowsInItsSlotUntilItIsHealed() {
        Sandbox cluster;
        const auto busyMicros = [&] {
            const auto read = [&] {
                return cluster[3]
                    .call({"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "9", "9"})[0][1]
                    .field("cpu-usec")
                    .integer;
            };
            const std::int64_t before = read();
            cluster.advance(1s);
            return read() - before;
        };
        VERIFY_OK(start(cluster, Kind::HeatKey, {}, 9));
        QVERIFY(busyMicros() > 150'000);
        cluster.simulator.heal();
        QVERIFY(busyMicros() < 100);
    }

    void aFlushBlocksItsNodeAndLeavesItsTraces() {
        Sandbox cluster;
        const double keys = *cluster[0].info().keys();
        VERIFY_OK(start(cluster, Kind::Flush, {0}));
        VERIFY_CONTAINS(errorOf(cluster.connect(0).send({{"PING"}}, 2s)), "no reply");
        const Info flushed = cluster[0].info();
        QVERIFY(Info::Field({}, flushed.field("cmdstat_flushdb")).part("usec") > 3e6);
        QCOMPARE(cluster[0].call({"SLOWLOG", "GET", "1"})[0][3][0].text, "FLUSHDB");
        VERIFY_CONTAINS(cluster.simulator.outages().at(0).why, "is blocked");
        QVERIFY(cluster.simulator.drills().empty());
        cluster.advance(1min);
        const Info later = cluster[0].info();
        QVERIFY(later.keys() > 50'000 && later.keys() < keys / 20);
        const auto grown = [&](const char* field) { return *later.number(field) - *flushed.number(field); };
        QVERIFY(grown("keyspace_misses") > 10 * grown("keyspace_hits"));
    }

    void anOpenSlotRedirectsClientsUntilItIsHealed() {
        Sandbox cluster;
        const std::int64_t keys = cluster[0].count(9);
        VERIFY_OK(start(cluster, Kind::OpenSlot, {}, 9));
        cluster.advance(1min);
        QCOMPARE(cluster[1].count(9), keys / 2);
        QVERIFY(cluster[0].self().markers.size() == 1 && !cluster[0].info().field("errorstat_ASK").empty());
        cluster.simulator.heal();
        QCOMPARE(cluster[0].count(9), keys);
        QVERIFY(cluster[0].self().markers.empty() && cluster[1].self().markers.empty());
    }

    void clientsAreRedirectedAfterAMove() {
        Sandbox cluster;
        QVERIFY(cluster[0].info().field("errorstat_MOVED").empty());
        cluster[1].call({"CLUSTER", "MIGRATION", "IMPORT", "0", "999"});
        cluster.advance(10s);
        QVERIFY(Info::Field({}, cluster[0].info().field("errorstat_MOVED")).part("count") > 100);
    }

    void afterAnyDrillsHealingBringsEverySlotBackAndTheSeedFixesTheRun() {
        const auto run = [](std::uint64_t seed) {
            Scenario scenario = Sandbox::featureStore();
            scenario.data = {.keys = 100'000};
            Sandbox cluster(scenario, seed);
            std::mt19937_64 random(seed);
            for (int step = 0; step < 6; ++step) {
                std::ignore =
                    start(cluster, kDrillTypes[random() % kDrillTypes.size()].kind,
                          {static_cast<int>(random() % 6)}, static_cast<Slot>(random() % kSlotCount));
                cluster.advance(1s * (random() % 25));
            }
            cluster.simulator.heal();
            cluster.advance(5s);
            std::string trace;
            for (int node = 0; node < 6; ++node) {
                Probe probe = cluster.connect(node);
                RC_ASSERT(isUp(probe));
                trace += probe.info().text() + probe.call({"CLUSTER", "NODES"}).text;
            }
            for (const Outage& outage : cluster.simulator.outages()) {
                RC_ASSERT(outage.to.has_value());
                trace += outage.why + std::to_string(outage.length({}).count());
            }
            RC_ASSERT(cluster.simulator.lostKeys() == 0);
            return trace;
        };
        QVERIFY(rc::check([&](std::uint64_t seed) { RC_ASSERT(run(seed) == run(seed)); }));
    }
};

SLOTSCOPE_SUITE(SimDrillsTest)

} // namespace slotscope

#include "sim_drills_test.moc"
