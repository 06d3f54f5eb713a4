#include "cluster/figures.h"
#include "operate/examine.h"
#include "plan/membership_planner.h"
#include "plan/rebalance_planner.h"
#include "tests/model/sim/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

class SimScenariosTest : public QObject {
    Q_OBJECT

    struct Capacity {
        double fullest = 0; ///< share of maxmemory
        double hoursLeft = 1e9;
        double forkedHost = 0; ///< share of a host's memory, if all of its nodes doubled
    };

    static Capacity capacityOf(VirtualCluster& cluster) {
        const ClusterState before = cluster.state({.slots = {}});
        cluster.loop.clock().advance(10min);
        const ClusterState after = cluster.state({.slots = {}});
        Capacity worst;
        std::map<std::string, double> hosts;
        for (const Node& node : after.nodes()) {
            const Info& info = *after.statusOf(node.id).info();
            const double perHour = 6 * (*info.keyMemory() - *before.statusOf(node.id).info()->keyMemory());
            worst.fullest = std::max(worst.fullest, *info.usedMemory() / *info.maxMemory());
            worst.hoursLeft = std::min(worst.hoursLeft, (*info.maxMemory() - *info.usedMemory()) / perHour);
            hosts[node.address.host] +=
                2 * *info.number("used_memory_rss") / *info.number("total_system_memory");
            worst.forkedHost = std::max(worst.forkedHost, hosts[node.address.host]);
        }
        return worst;
    }

    static std::string grow(VirtualCluster& cluster) {
        Courier courier(cluster.network, Access::ReadOnly);
        const Growth growth{examineNewcomers(courier, cluster.simulator.spareAddresses()).value(), {}, 1};
        const std::string failure = failureOf(cluster.apply(planGrowth(cluster.state(), growth).value()));
        return failure.empty()
                   ? failureOf(cluster.apply(planRebalance(cluster.state(), BalanceBy::Memory).value()))
                   : failure;
    }

private Q_SLOTS:
    void theHottestCityChangesWithinFiveMinutes() {
        VirtualCluster cluster(loadScenario("city-tags").value());
        std::vector<Slot> hottest;
        for (int step = 0; step < 20; ++step) {
            cluster.loop.clock().advance(14s);
            hottest.push_back(cluster.state({.traffic = true}).slots.traffic.heaviest(1).at(0));
        }
        hottest.erase(std::unique(hottest.begin(), hottest.end()), hottest.end());
        for (const char* city : {"tokyo", "mumbai", "london", "new-york"}) {
            QVERIFY2(std::ranges::count(hottest, keySlot(city)) > 0, city);
        }
    }

    void theBigCitiesShareAShardAndShowInAnySampleOfTheirSlots() {
        Sandbox cluster(loadScenario("city-tags").value());
        QVERIFY(*cluster[0].info().usedMemory() > 3 * *cluster[1].info().usedMemory());
        QVERIFY(cluster[0].keys(keySlot("london"), 10).at(0).starts_with("{london}:order:"));
        QVERIFY(!cluster[0].info().field("errorstat_CROSSSLOT").empty());
    }

    void theSocialGraphIsColdSlowAndMixed() {
        Sandbox cluster(loadScenario("social-graph").value());
        std::set<std::string> versions;
        int slow = 0;
        for (int node = 0; node < 32; ++node) {
            versions.insert(cluster[node].info().version().toString());
            if (const Reply entry = cluster[node].call({"SLOWLOG", "GET", "1"})[0]; entry.isArray()) {
                QVERIFY(entry[2].integer > 100'000 && entry[3][0].text == "HGETALL");
                QVERIFY(cluster[node].call({"MEMORY", "USAGE", entry[3][1].text}).integer > 40'000'000);
                ++slow;
            }
        }
        QVERIFY(versions.size() == 3 && slow >= 4);
        int cold = 0;
        for (int draw = 0; draw < 500; ++draw) {
            const std::string key = cluster[0].call({"RANDOMKEY"}).text;
            cold += cluster[0].call({"OBJECT", "IDLETIME", key}).integer > 7 * 24h / 1s ? 1 : 0;
        }
        QVERIFY(cold > 270 && cold < 350);
    }

    void theSocialGraphGrowsTo64ShardsAndIsComfortableThere() {
        VirtualCluster cluster(loadScenario("social-graph").value());
        const Capacity before = capacityOf(cluster);
        QVERIFY2(before.fullest > 0.9 && before.hoursLeft > 3 && before.hoursLeft < 12 &&
                     before.forkedHost > 1,
                 fmt::format("{} {} {}", before.fullest, before.hoursLeft, before.forkedHost).c_str());
        const Figure keys = clusterFigures(cluster.state({.slots = {}})).keys;
        const TimePoint start = cluster.loop.clock().now();
        QCOMPARE(grow(cluster), std::string());
        qInfo("%s of simulated time", formatDuration(cluster.loop.clock().now() - start).c_str());
        const ClusterState grown = cluster.state({.slots = {}});
        QCOMPARE(grown.shards.size(), 64U);
        QVERIFY(clusterFigures(grown).keys > keys);
        QCOMPARE(cluster.simulator.lostKeys(), 0);
        QVERIFY(cluster.simulator.outages().empty());
        const Capacity after = capacityOf(cluster);
        QVERIFY2(after.fullest < 0.3 && after.hoursLeft > 14 * 24 && after.forkedHost < 0.5,
                 fmt::format("{} {} {}", after.fullest, after.hoursLeft, after.forkedHost).c_str());
    }

    void aThousandNodesRideOutTheLossOfAHostAndAPartition() {
        Sandbox cluster(loadScenario("large").value());
        QCOMPARE(cluster.nodes.size(), 1000U);
        VERIFY_OK(cluster.simulator.start({Drill::Kind::KillHost, {cluster[0].address()}}));
        VERIFY_OK(
            cluster.simulator.start({Drill::Kind::Partition, {cluster[1].address(), cluster[2].address()}}));
        cluster.advance(20s);
        QVERIFY(cluster[500].self().isPrimary() && cluster[560].self().isPrimary() &&
                cluster[501].self().isPrimary());
        VERIFY_CONTAINS(cluster[3].call({"CLUSTER", "INFO"}).text, "cluster_state:ok");
        QVERIFY(std::ranges::all_of(cluster.simulator.outages(),
                                    [](const Outage& o) { return o.to.has_value(); }));
    }

    void aCommandFromBothTheWorkloadAndAClientIsCountedOnce() {
        Scenario scenario = Sandbox::featureStore();
        scenario.traffic.reads = {{"get", 1, 1, 40, 100}};
        Sandbox cluster(scenario);
        cluster[0].call({"GET", "foo"});
        const Info info = cluster[0].info();
        const auto lines = info.fieldsUnder("cmdstat_get");
        QVERIFY(lines.size() == 1 && lines[0].part("calls") > 1e6 && lines[0].part("rejected_calls") == 1);
    }

    void aNodeAtItsClientLimitTurnsThemAway() {
        Scenario scenario = Sandbox::featureStore();
        scenario.settings["maxclients"] = "60";
        Sandbox cluster(scenario);
        const Info before = cluster[0].info();
        cluster.advance(10s);
        QVERIFY(cluster[0].info().number("rejected_connections") > before.number("rejected_connections"));
    }
};

SLOTSCOPE_SUITE(SimScenariosTest)

} // namespace slotscope

#include "sim_scenarios_test.moc"
