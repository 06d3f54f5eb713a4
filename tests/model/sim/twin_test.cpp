#include "cluster/figures.h"
#include "operate/examine.h"
#include "plan/membership_planner.h"
#include "plan/rebalance_planner.h"
#include "sim/twin.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

class TwinTest : public QObject {
    Q_OBJECT

    /// The greatest relative difference between a node's figure here and there.
    static double gap(const ClusterState& twin, const ClusterState& original, std::string_view field) {
        double worst = 0;
        for (const Node& node : original.nodes()) {
            if (const Figure figure = original.statusOf(node.id).figure(field)) {
                worst = std::max(worst, std::abs(twin.statusOf(node.id).figure(field).value() / *figure - 1));
            }
        }
        return worst;
    }

    static ClusterState bare(std::string_view text) {
        ClusterState state{.topology = std::make_shared<Topology>(parseNodes(text).value().nodes)};
        state.statuses.resize(state.nodes().size());
        state.shards = groupShards(*state.topology);
        return state;
    }

private Q_SLOTS:
    void aPlanEndsTheSameOnBoth() {
        VirtualCluster original(loadScenario("feature-store").value());
        const ClusterState before = original.state();
        VirtualCluster twin(twinOf(before).value(), 2);
        const ClusterState copied = twin.state();
        QVERIFY(*copied.topology == *before.topology);
        QVERIFY(copied.slots.keys.values() == before.slots.keys.values());
        QVERIFY(gap(copied, before, "used_memory") < 1e-6 && gap(copied, before, "maxmemory") == 0);

        const Plan plan = planRebalance(before, BalanceBy::Memory).value();
        QCOMPARE(failureOf(original.apply(plan)), std::string());
        QCOMPARE(failureOf(twin.apply(plan)), std::string());
        QVERIFY(*twin.state().topology == *original.state().topology);
        QVERIFY(gap(twin.state(), original.state(), "used_memory") < 0.01);
        for (const auto& [id, peak] : twin.simulator.peakMemory()) {
            const double most = std::max(*before.statusOf(id).figure("used_memory"),
                                         *twin.state({.slots = {}}).statusOf(id).figure("used_memory"));
            QVERIFY(std::abs(static_cast<double>(peak) / most - 1) < 1e-6);
        }
    }

    void copiesTheLoad() {
        VirtualCluster original(loadScenario("feature-store").value());
        const auto watch = [](VirtualCluster& cluster, Duration span) {
            Courier courier(cluster.network, Access::ReadOnly);
            Inspector inspector(courier);
            std::ignore = inspector.look({.rates = true});
            cluster.loop.clock().advance(span);
            ClusterState state = inspector.look({.rates = true}).value();
            state.slots = measureSlots(courier, state, {.traffic = true});
            return state;
        };
        const ClusterState seen = watch(original, 1h);
        VirtualCluster twin(twinOf(seen).value());
        const ClusterState copied = watch(twin, 1h);
        for (const Shard& shard : seen.shards) {
            QVERIFY(std::abs(*shardFigures(copied, shard).ops / *shardFigures(seen, shard).ops - 1) < 0.03);
        }
        QCOMPARE(copied.slots.traffic.heaviest(1).at(0), keySlot("model:ranker-v7"));
    }

    void withoutSlotFiguresEachShardKeepsItsTotals() {
        const VirtualCluster original(loadScenario("social-graph").value());
        ClusterState seen = original.state({.slots = {}});
        seen.slots = {};
        const ClusterState copied = VirtualCluster(twinOf(seen).value()).state();
        QVERIFY(gap(copied, seen, "used_memory") < 1e-6);
        QCOMPARE(clusterFigures(copied).keys, clusterFigures(seen).keys);
        for (const Node& node : seen.nodes()) {
            QVERIFY(copied.statusOf(node.id).info()->version() == seen.statusOf(node.id).info()->version());
        }
    }

    void keepsDeadNodesAndOpenSlots() {
        VirtualCluster original;
        VERIFY_OK(original.simulator.start({.kind = Drill::Kind::OpenSlot, .slot = 7}));
        original.simulator.kill(original.simulator.addresses()[2]);
        original.loop.clock().advance(1min);
        const ClusterState seen = original.state();
        VirtualCluster twin(twinOf(seen).value());
        twin.loop.clock().advance(1min);
        const ClusterState copied = twin.state();
        QCOMPARE(copied.topology->openSlots().toString(), "7");
        QVERIFY(*copied.topology == *seen.topology);
        QCOMPARE(std::ranges::count_if(copied.statuses, &NodeStatus::up), 5);
    }

    void aBareTopologyMakesAnEmptyCluster() {
        const ClusterState seen = bare(fmt::format(
            "{0} 10.0.0.1:7000@17000,one myself,master - 0 0 4 connected 0-8000 [5->-{3}]\n"
            "{1} [::1]:7001@17001 master - 0 0 9 connected 8002-16383\n"
            "{2} :0@0 slave,fail,noaddr {3} 0 0 1 disconnected\n",
            std::string(40, 'a'), std::string(40, 'b'), std::string(40, 'c'), std::string(40, 'd')));
        const ClusterState copied = VirtualCluster(twinOf(seen).value()).state();
        QCOMPARE(copied.topology->covered().toString(), "0-8000,8002-16383");
        QCOMPARE(copied.topology->find(std::string(40, 'a'))->hostname, "one");
        QCOMPARE(copied.statusOf(std::string(40, 'b')).info()->keys(), 0);
        VERIFY_CONTAINS(errorOf(twinOf(seen, kMaxNodes)), "up to 2,000 nodes");
        VERIFY_CONTAINS(errorOf(twinOf({})), "nothing to copy");
    }

    void takesSpareNodesAndThoseThatAPlanAdds() {
        Scenario scenario = smallScenario();
        scenario.spareNodes = 2;
        const VirtualCluster original(scenario);
        const ClusterState seen = original.state();
        Courier courier(original.network, Access::ReadOnly);
        const auto newcomers = examineNewcomers(courier, original.simulator.spareAddresses()).value();
        const VirtualCluster twin(twinOf(seen, 4, {newcomers[0].node, newcomers[1].node}).value());
        QCOMPARE(failureOf(twin.apply(planGrowth(seen, {newcomers, {}, 1}).value())), std::string());

        std::vector<Address> spares = twin.simulator.spareAddresses();
        spares.erase(spares.begin(), spares.begin() + 2);
        Courier twinCourier(twin.network, Access::ReadOnly);
        const Growth more{examineNewcomers(twinCourier, spares).value(), {}, 1};
        QCOMPARE(failureOf(twin.apply(planGrowth(twin.state(), more).value())), std::string());
        QCOMPARE(twin.state().shards.size(), 6U);
    }
};

SLOTSCOPE_SUITE(TwinTest)

} // namespace slotscope

#include "twin_test.moc"
