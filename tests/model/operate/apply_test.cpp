#include "cluster/figures.h"
#include "plan/failover_planner.h"
#include "plan/move_planner.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

using namespace std::string_literals;

class ApplyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void movesFromSeveralSourcesAndIsSafeToRepeat() {
        VirtualCluster cluster;
        const ClusterState before = cluster.state();
        const Plan plan = planMove(before, {5000, 11200}, cluster.node(1).id).value();
        double fraction = 0;
        const Outcome outcome = cluster.apply(plan, [&](const Progress& progress) {
            QVERIFY(progress.fraction >= std::exchange(fraction, progress.fraction));
        });
        QCOMPARE(failureOf(outcome), ""s);
        QCOMPARE(fraction, 1);
        QCOMPARE(cluster.state().topology->find(cluster.node(1).id)->slots.toString(), "5000-11200"s);
        QCOMPARE(clusterFigures(cluster.state()).keys, clusterFigures(before).keys);
        VERIFY_CONTAINS(cluster.apply(plan).message, "nothing left to do");
    }

    void cancellingLeavesNoSlotOpenAndApplyingAgainFinishes() {
        VirtualCluster cluster;
        const Plan plan = planMove(cluster.state(), {0, 999}, cluster.node(2).id).value();
        const Outcome cancelled = cluster.apply(
            plan, [&](const Progress& progress) { cluster.controls.cancel = progress.fraction > 0.2; });
        QCOMPARE(cancelled.kind, Outcome::Kind::Cancelled);
        QVERIFY(cluster.state().topology->openSlots().empty());
        QCOMPARE(cluster.state().topology->ownerOf(999)->id, cluster.node(0).id);
        cluster.controls.cancel = false;
        QCOMPARE(failureOf(cluster.apply(plan)), ""s);
        QCOMPARE(cluster.simulator.lostKeys(), 0);
    }

    void aPauseHoldsWithNoSlotOpenAndKeepsRivalsOut() {
        VirtualCluster cluster;
        const Plan plan = planMove(cluster.state(), {0, 999}, cluster.node(2).id).value();
        std::optional<TimePoint> pausedAt;
        Checks rivalChecks;
        const Outcome outcome = cluster.apply(plan, [&](const Progress& progress) {
            if (!pausedAt && progress.fraction > 0.2) {
                pausedAt = cluster.loop.clock().now();
                cluster.controls.pause = true;
            } else if (progress.paused && cluster.loop.clock().now() > *pausedAt + 1min) {
                QVERIFY(cluster.state().topology->openSlots().empty());
                rivalChecks = reviewPlan(cluster.network, plan, {}).value();
                cluster.controls.pause = false;
            }
        });
        QCOMPARE(failureOf(outcome), ""s);
        QCOMPARE(namesOf(rivalChecks), "no-other-move"s);
    }

    void aDeniedCommandIsFoundBeforeAnySlotOpens() {
        Scenario scenario = smallScenario();
        scenario.deniedCommands = {"migrate"};
        VirtualCluster cluster(scenario);
        const Outcome outcome = cluster.apply(planMove(cluster.state(), {0, 9}, cluster.node(2).id).value());
        QCOMPARE(outcome.kind, Outcome::Kind::Refused);
        VERIFY_CONTAINS(outcome.message, "+migrate");
        QVERIFY(cluster.state().topology->openSlots().empty());
    }

    void aFailoverReturnsOnceEveryNodeAgrees() {
        VirtualCluster cluster;
        const NodeRef replica = cluster.node(4);
        const std::vector others{cluster.node(0), cluster.node(5)};
        QCOMPARE(failureOf(cluster.apply(planFailover(cluster.state(), replica.id).value())), ""s);
        for (const NodeRef& other : others) {
            const NodesView view = parseNodes(cluster.call(other, {"CLUSTER", "NODES"}).text).value();
            QCOMPARE(view.find(cluster.node(1).id)->primaryId, replica.id);
        }
    }

    void aFailoverThatNeverHappensIsAFailure() {
        VirtualCluster cluster;
        const Outcome outcome = cluster.apply(
            planFailover(cluster.state(), cluster.node(4).id).value(), [&](const Progress& progress) {
                if (progress.activity.starts_with("Promoting")) {
                    cluster.simulator.freeze(cluster.simulator.addresses()[1]);
                }
            });
        QCOMPARE(outcome.kind, Outcome::Kind::Failed);
        VERIFY_CONTAINS(outcome.message, "still a replica");
    }
};

SLOTSCOPE_SUITE(ApplyTest)

} // namespace slotscope

#include "apply_test.moc"
