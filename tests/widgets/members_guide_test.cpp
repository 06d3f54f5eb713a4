#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

using namespace slotscope;

class MembersGuideTest : public QObject {
    Q_OBJECT

    static void openAndListSpares(WindowDriver& user, int spares) {
        Scenario scenario = smallScenario();
        scenario.spareNodes = spares;
        user.open(scenario);
        user.click("showMembers");
        QVERIFY(!user.enabled("next"));
        user.click("useSpares");
    }

    static QString afterCell(WindowDriver& user, int shard, int column) {
        const TableModel& after = user.await<DataTable>("after").contents();
        return after.rows().at(after.rowOf(QString::number(shard))).cells[column].text;
    }

private Q_SLOTS:
    void addsShardsAndGoesOnToRebalance() {
        WindowDriver user;
        openAndListSpares(user, 4);
        user.click("2");
        user.click("next");
        VERIFY_CONTAINS(user.text("planProblem"), "4 nodes cannot form shards of 3");
        user.click("1");
        user.click("next");
        QCOMPARE(afterCell(user, 5, 1), "1");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        VERIFY_CONTAINS(user.text("next"), "Rebalance");
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(std::ranges::count_if(user.state().shards,
                                           [&](const Shard& shard) {
                                               return !user.state().primaryOf(shard).slots.empty() &&
                                                      shard.replicas.size() == 1;
                                           }),
                     5);
    }

    void addsAReplicaAndRemovesOne() {
        WindowDriver user;
        openAndListSpares(user, 1);
        const NodeId first = user.replicaOf(2).id;
        user.click("Replicas");
        QVERIFY(!user.enabled("next"));
        user.clickRow("followed", "2");
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(std::ssize(user.state().shardNumbered(2)->replicas), 2);

        QCOMPARE(user.text("next"), "New plan");
        user.click("next");
        user.click("goalRemove");
        user.clickRow("leaving", first);
        QVERIFY(user.shown("Drain it first") == nullptr);
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_VERIFY(user.state().topology->find(first) == nullptr);
    }

    void offersTheDrainOrRemovesAWholeShard() {
        Scenario scenario = smallScenario();
        scenario.shards = 4;
        WindowDriver user;
        user.open(scenario);
        user.click("showMembers");
        user.click("goalRemove");
        user.clickRow("leaving", user.primaryOf(4).id);
        user.click("next");
        QCOMPARE(afterCell(user, 4, 2), "0");
        user.click("back");
        user.click("Remove its whole shard");
        user.click("next");
        QCOMPARE(afterCell(user, 4, 1), "removed");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(std::ssize(user.state().nodes()), 6);
    }

    void attachesAReplicaAndThePlacementMendsTheGap() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showMembers");
        user.click("goalPlacement");
        QVERIFY(user.says("Every shard has a replica on another host."));
        QVERIFY(!user.enabled("next"));

        user.click("goalAttach");
        user.clickRow("attached", user.replicaOf(1).id);
        user.clickRow("followed", "1");
        VERIFY_CONTAINS(user.text("hint"), "already");
        user.clickRow("followed", "3");
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_VERIFY(user.state().shardNumbered(1)->replicas.empty());

        user.click("next");
        user.click("goalPlacement");
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(std::ssize(user.state().shardNumbered(1)->replicas), 1);
    }
};

SLOTSCOPE_SUITE(MembersGuideTest)
#include "members_guide_test.moc"
