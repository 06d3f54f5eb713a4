#include "plan/failover_planner.h"
#include "plan/replica_choice.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

#include <QClipboard>

using namespace slotscope;

class FailoverGuideTest : public QObject {
    Q_OBJECT

    /// Returns the replica of the shard whose primary it kills, which the cluster is too patient to elect.
    static NodeId openWithADeadPrimary(WindowDriver& user) {
        Scenario patient = smallScenario();
        patient.nodeTimeout = 3600s;
        user.open(patient);
        const Node primary = user.primaryOf(2);
        user.window.cluster()->session().withSimulator(
            [&](Simulator& simulator) { simulator.kill(primary.address); });
        waitUntil("it shows as down", [&] { return !user.state().statusOf(primary.id).up(); });
        return user.replicaOf(2).id;
    }

private Q_SLOTS:
    void recommendsAReplicaAndFailsBack() {
        Scenario scenario = smallScenario();
        scenario.replicasEach = 2;
        scenario.nodeTimeout = 1s;
        WindowDriver user;
        user.open(scenario);
        const Node former = user.primaryOf(1);
        const NodeId best = rankReplicas(user.state(), former).front().node->id;
        user.click("showFailover");
        const auto& rows = user.await<DataTable>("replicas").contents().rows();
        QCOMPARE(rows[0].key, qs(best));
        QCOMPARE(rows[0].cells[2].text, "Recommended");
        QVERIFY(rows[0].cells[3].text.contains("on another host"));
        QCOMPARE(rows[1].cells[2].text, "Ready");

        user.clickRow("replicas", best);
        QVERIFY(user.shown("chooseForce") == nullptr);
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(user.primaryOf(1).id, best);
        QCOMPARE(user.text("next"), "Fail back…");
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(user.primaryOf(1).id, former.id);
        QCOMPARE(user.text("next"), "New plan");
    }

    void forcesOnlyByChoiceAndByName() {
        WindowDriver user;
        const NodeId replica = openWithADeadPrimary(user);
        user.click("showFailover");
        user.clickRow("replicas", replica);
        QVERIFY(user.says(qs(kWaitingAdvice)));
        QVERIFY(!user.enabled("next"));
        user.click("chooseWait");
        QVERIFY(!user.enabled("next"));
        user.click("chooseForce");
        user.runChecks();
        user.click("next");
        QVERIFY(!user.enabled("agree"));
        user.type("typedName", "feature");
        QVERIFY(!user.enabled("agree"));
        user.type("typedName", "feature-store");
        user.click("agree");
        QCOMPARE(user.outcome(), "Done and verified");
        QTRY_COMPARE(user.primaryOf(2).id, replica);
    }

    void aForcedPlanFromElsewhereAsksToo() {
        WindowDriver user;
        const NodeId replica = openWithADeadPrimary(user);
        Q_EMIT user.window.cluster()->frame().context().guides.planOffered(
            planFailover(user.state(), replica, FailoverStep::Mode::Takeover).value());
        user.click("next");
        user.click("next");
        QVERIFY(user.says("Risk losing writes on feature-store?"));
        user.click("decline");
        QCOMPARE(user.await<Guide>().page(), Guide::Page::Checks);
    }

    void aManagedServicesCommandReplacesTheRunButton() {
        Scenario managed = smallScenario();
        managed.name = "clustercfg.shop.cache.amazonaws.com";
        WindowDriver user;
        user.open(managed);
        user.checkFailover(user.replicaOf(1).id);
        QVERIFY(user.shown("next") == nullptr);
        QVERIFY(user.says("The service picks the replica"));
        user.click("copyCommand");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text().toStdString(),
                        "test-failover --replication-group-id shop");

        user.click("showMembers");
        QVERIFY(user.shown("addresses") == nullptr);
        user.click("+2");
        user.click("copyCommand");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "--node-group-count 5");
        QVERIFY(!user.enabled("next"));
    }
};

SLOTSCOPE_SUITE(FailoverGuideTest)
#include "failover_guide_test.moc"
