#include "cluster/figures.h"
#include "cluster/health.h"
#include "monitor/monitor.h"
#include "plan/move_planner.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

using namespace std::string_literals;

class MonitorTest : public QObject {
    Q_OBJECT

    struct Watched : VirtualCluster {
        explicit Watched(Scenario scenario = smallScenario()) : VirtualCluster(std::move(scenario)) {}
        void advance(Duration duration) { loop.clock().advance(duration); }
        const ClusterState& state() const { return *seen.state; }

        Observation seen;
        Monitor monitor{network, [this](Observation observation) { seen = std::move(observation); }};
    };

private Q_SLOTS:
    void theDemoHasItsAdvertisedLoad() {
        Watched demo(loadScenario("feature-store").value());
        demo.advance(5min);
        const auto mean = [&](Metric metric) {
            const auto samples = demo.seen.timeline.series(SeriesKey::cluster(metric));
            return std::accumulate(samples.begin() + 1, samples.end(), 0.0,
                                   [](double sum, const Sample& s) { return sum + s.high; }) /
                   static_cast<double>(samples.size() - 1);
        };
        QVERIFY(std::abs(mean(Metric::Reads) / 300'000 - 1) < 0.15);
        QVERIFY(std::abs(mean(Metric::Writes) / 10'000 - 1) < 0.15);
        QCOMPARE(demo.state().slots.keys.sum(SlotSet::all()), clusterFigures(demo.state()).keys);
        QVERIFY(demo.state().slots.memory.sum(SlotSet::all()) > 0 &&
                demo.state().slots.traffic.sum(SlotSet::all()) > 0);
    }

    void anIdleClusterShowsNoTrafficThroughSweeps() {
        Watched idle;
        idle.simulator.setWorkloadRunning(false);
        idle.advance(70s);
        const auto samples = idle.seen.timeline.series(SeriesKey::cluster(Metric::Ops));
        QVERIFY(std::all_of(samples.begin() + 1, samples.end(),
                            [](const Sample& sample) { return sample.high == 0; }));
        QVERIFY(!idle.state().slots.traffic.available());
    }

    void aHungNodeIsMarkedAndDelaysNoOther() {
        Watched cluster;
        const NodeRef hung = cluster.node(0);
        const NodeRef other = cluster.node(1);
        cluster.advance(2500ms);
        cluster.simulator.freeze(hung.address);
        cluster.advance(2s);
        QVERIFY(!cluster.state().statusOf(hung.id).rates);
        cluster.advance(2s);
        QCOMPARE(cluster.state().statusOf(hung.id).reach, NodeStatus::Reach::Down);
        QVERIFY(!cluster.state().slots.keys.at(0) && cluster.state().slots.keys.at(6000));
        QCOMPARE(std::ranges::count_if(cluster.seen.timeline.series(SeriesKey::node(other.id, Metric::Ops)),
                                       &Sample::gap),
                 1);

        cluster.simulator.restore(hung.address);
        cluster.advance(5s);
        QCOMPARE(assessHealth(cluster.state()).summary(), "Healthy"s);
        QVERIFY(cluster.state().slots.keys.at(0));
    }

    void followsAnAutomaticFailoverOfItsSeed() {
        Watched cluster;
        const NodeRef replica = cluster.node(3);
        cluster.advance(2s);
        cluster.simulator.kill(cluster.network.seeds.front());
        cluster.advance(30s);
        QCOMPARE(cluster.state().topology->ownerOf(0)->id, replica.id);
        QCOMPARE(cluster.state().shardOf(replica.id)->number, 1);
        QCOMPARE(std::ranges::count(cluster.seen.timeline.events(), Event::Kind::Failover, &Event::kind), 1);
        QCOMPARE(cluster.state().slots.keys.sum(SlotSet::all()), clusterFigures(cluster.state()).keys);
    }

    void followsAMoveInALargeCluster() {
        Scenario scenario = smallScenario();
        scenario.shards = 40;
        Watched cluster(scenario);
        cluster.advance(2s);
        const NodeRef target = cluster.node(30);
        QCOMPARE(failureOf(cluster.apply(planMove(cluster.state(), {0, 99}, target.id).value())), ""s);
        cluster.advance(3s);
        QCOMPARE(cluster.state().topology->ownerOf(50)->id, target.id);
        QCOMPARE(cluster.state().slots.keys.sum(SlotSet::all()), clusterFigures(cluster.state()).keys);
    }

    void aMoveBetweenTwoPollsLeavesNoFalseAlarm() {
        Scenario scenario = smallScenario();
        scenario.shards = 8;
        Watched cluster(scenario);
        cluster.monitor.setInterval(60s);
        // It has the highest epoch after its first move, so that later ones do not raise it.
        const NodeRef target = cluster.node(7);
        for (Slot slot = 0; slot < 6; ++slot) {
            const auto awaitPoll = [&] {
                for (const TimePoint last = cluster.state().time; cluster.state().time == last;) {
                    cluster.advance(100ms);
                }
            };
            awaitPoll();
            awaitPoll();
            awaitPoll();
            QCOMPARE(failureOf(cluster.apply(planMove(cluster.state(), {slot, slot}, target.id).value())),
                     ""s);
            awaitPoll();
            QCOMPARE(cluster.state().topology->covered().size(), kSlotCount);
            QCOMPARE(cluster.state().topology->ownerOf(slot)->id, target.id);
            QVERIFY(cluster.state().dissent.empty());
        }
    }

    void aDeniedCommandIsAskedOnce() {
        Scenario scenario = smallScenario();
        scenario.deniedCommands = {"slowlog", "cluster|countkeysinslot"};
        Watched cluster(scenario);
        cluster.advance(100s);
        const NodeStatus& status = cluster.state().statuses[cluster.state().shards[0].primary];
        QCOMPARE(status.info()->field("errorstat_NOPERM"), "count=2");
        QVERIFY(status.rates && !status.slowLog);
        VERIFY_CONTAINS(cluster.state().slots.keys.note(), "COUNTKEYSINSLOT");
    }
};

SLOTSCOPE_SUITE(MonitorTest)

} // namespace slotscope

#include "monitor_test.moc"
