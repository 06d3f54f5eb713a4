#include "cluster/figures.h"
#include "operate/leftovers.h"
#include "plan/move_planner.h"
#include "plan/preview.h"
#include "plan/rebalance_planner.h"
#include "plan/slot_stats_planner.h"
#include "tests/support/made_state.h"
#include "tests/support/random_plan.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

#include <random>

namespace slotscope {

using namespace std::string_literals;

class RecoveryTest : public QObject {
    Q_OBJECT

    static constexpr std::array kVersions{ServerVersion{Product::Redis, {7, 0, 15}},
                                          ServerVersion{Product::Redis, {8, 8, 0}},
                                          ServerVersion{Product::Valkey, {9, 1, 0}}};

private Q_SLOTS:
    void randomPlansSurviveACrashOfTheApplier() {
        struct Crash {};
        for (unsigned seed = 1; seed <= 30; ++seed) {
            std::mt19937 random(seed);
            Scenario scenario = smallScenario(kVersions[seed % kVersions.size()]);
            scenario.shards = 4;
            VirtualCluster cluster(scenario, seed);
            const ClusterState before = cluster.state();
            const Plan plan = randomPlan(*before.topology, random, 150);
            // Thrown from a timer, it unwinds the run between any two of its commands.
            Timer crash = cluster.loop.clock().after(Duration(random() % 300'000), [] { throw Crash(); });
            try {
                cluster.apply(plan);
            } catch (const Crash&) {
                cluster.loop.clock().advance(1ms);
            }
            crash = {};
            QVERIFY2(failureOf(cluster.apply(plan)).empty(),
                     qPrintable(QString("seed %1: %2").arg(seed).arg(cluster.apply(plan).message.c_str())));
            QCOMPARE(cluster.simulator.lostKeys(), 0);
            QCOMPARE(clusterFigures(cluster.state()).keys, clusterFigures(before).keys);
            QVERIFY(cluster.state().topology->openSlots().empty());
        }
    }

    void anEndThatDiesMidMoveIsReplacedAndTheMoveFinishes() {
        for (const ServerVersion& version : kVersions) {
            for (const int end : {0, 2}) {
                VirtualCluster cluster(smallScenario(version));
                const Plan plan = planMove(cluster.state(), {0, 1999}, cluster.node(2).id).value();
                Timer death;
                bool armed = false;
                const Outcome outcome = cluster.apply(plan, [&](const Progress& progress) {
                    if (!progress.moving.empty() && !std::exchange(armed, true)) {
                        death = cluster.loop.clock().after(
                            3ms, [&] { cluster.simulator.kill(cluster.simulator.addresses()[end]); });
                    }
                });
                QCOMPARE(failureOf(outcome), ""s);
                QCOMPARE(cluster.simulator.lostKeys(), 0);
                QCOMPARE(cluster.state().topology->ownerOf(1999)->id, cluster.node(end == 2 ? 5 : 2).id);
            }
        }
    }

    void anAtomicJobIsPickedUpAndCanBeCancelled() {
        for (const ServerVersion& version : {kVersions[1], kVersions[2]}) {
            Scenario scenario = loadScenario("feature-store").value();
            scenario.version = version;
            VirtualCluster cluster(scenario);
            const NodeRef source = cluster.node(0);
            const NodeRef target = cluster.node(2);
            const Plan plan = planMove(cluster.state(), {0, 1999}, target.id).value();
            const Plan other = planMove(cluster.state(), {3000, 3001}, target.id).value();
            QVERIFY(!(version.product == Product::Valkey
                          ? cluster.call(source, {"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "0", "1999",
                                                  "NODE", target.id})
                          : cluster.call(target, {"CLUSTER", "MIGRATION", "IMPORT", "0", "1999"}))
                         .isError());
            QCOMPARE(namesOf(reviewPlan(cluster.network, other, {}).value()), "no-other-move"s);
            VERIFY_CONTAINS(errorOf(findRepair(cluster.network)), "still under way");

            const Outcome outcome = cluster.apply(plan, [&](const Progress& progress) {
                cluster.controls.cancel = cluster.controls.cancel || !progress.moving.empty();
            });
            QCOMPARE(outcome.kind, Outcome::Kind::Cancelled);
            cluster.loop.clock().advance(1min);
            QCOMPARE(cluster.state().topology->ownerOf(0)->id, source.id);
            Courier courier(cluster.network, Access::ReadOnly);
            QVERIFY(!Inspector(courier).observe().value().move);
            cluster.controls.cancel = false;
            QCOMPARE(failureOf(cluster.apply(plan)), ""s);
        }
    }

    void theRateLimitHoldsForBothMethods() {
        for (const auto method : {ApplyOptions::Method::Classic, ApplyOptions::Method::Atomic}) {
            VirtualCluster cluster(smallScenario(kVersions[1]));
            const ClusterState state = cluster.state();
            const Plan plan = planMove(state, {0, 1999}, cluster.node(2).id).value();
            cluster.controls.maxBytesPerSecond = state.slots.memory.sum(plan.slots()).value() / 20;
            const Outcome outcome = cluster.apply(plan, {}, {.method = method});
            QCOMPARE(failureOf(outcome), ""s);
            QVERIFY2(outcome.elapsed > 19s && outcome.elapsed < 26s, formatDuration(outcome.elapsed).c_str());
        }
    }

    void readsFromReplicasStopOnlyAClassicMove() {
        VirtualCluster cluster(loadScenario("feature-store").value());
        const Plan plan = planMove(cluster.state(), {0, 9}, cluster.node(2).id).value();
        QCOMPARE(namesOf(reviewPlan(cluster.network, plan, {}).value()), ""s);
        QCOMPARE(
            namesOf(reviewPlan(cluster.network, plan, {.method = ApplyOptions::Method::Classic}).value()),
            "replica-reads"s);
    }

    void theDemoRebalancesAsPreviewed() {
        VirtualCluster cluster(loadScenario("feature-store").value());
        const ClusterState before = cluster.state();
        const Plan plan = planRebalance(before, BalanceBy::Memory).value();
        QCOMPARE(failureOf(cluster.apply(plan)), ""s);
        const ClusterState after = cluster.state();
        for (const ShardChange& change : previewPlan(plan, before).shards) {
            QVERIFY(std::abs(*after.statusOf(change.after.primary.id).figure("used_memory") /
                                 *change.after.memory -
                             1) < 0.02);
        }
        QVERIFY(planRebalance(after, BalanceBy::Memory)->steps.empty());
    }

    void switchingSlotStatisticsOnGivesTraffic() {
        for (const ServerVersion& version : {kVersions[1], kVersions[2]}) {
            Scenario scenario = smallScenario(version);
            scenario.slotStats = false;
            VirtualCluster cluster(scenario);
            QVERIFY(!cluster.state({.traffic = true}).slots.traffic.available());
            QCOMPARE(failureOf(cluster.apply(planSlotStats(cluster.state()).value())), ""s);
            QVERIFY(cluster.state({.traffic = true}).slots.traffic.sum(SlotSet::all()) > 0);
        }
    }

    void anOlderTargetIsRefused() {
        const auto takes = [](Product target, std::string_view to, Product source, std::string_view from) {
            return ServerVersion::parse(target, to).takesKeysFrom(ServerVersion::parse(source, from));
        };
        constexpr auto redis = Product::Redis;
        constexpr auto valkey = Product::Valkey;
        QVERIFY(takes(redis, "7.0.0", redis, "6.2.6") && takes(valkey, "9.1.0", redis, "7.2.4") &&
                takes(redis, "8.8.0", valkey, "8.1.0"));
        QVERIFY(!takes(redis, "6.2.6", redis, "7.0.15") && !takes(valkey, "9.1.0", redis, "7.4.0") &&
                !takes(redis, "8.8.0", valkey, "9.1.0"));
    }
};

SLOTSCOPE_SUITE(RecoveryTest)

} // namespace slotscope

#include "recovery_test.moc"
