#include "cluster/placement.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

using namespace slotscope;

class HostsGuideTest : public QObject {
    Q_OBJECT

    static void openHosts(WindowDriver& user) {
        Scenario scenario = smallScenario();
        scenario.nodeTimeout = 1s;
        user.open(scenario);
        user.click("showHosts");
    }

    static void label(WindowDriver& user, const Node& node, const std::string& host) {
        user.click("Node");
        user.clickRow("places", node.name());
        user.type("hostLabel", host);
        user.type("zoneLabel", "west");
        user.click("saveLabels");
        waitUntil("the label shows", [&] { return hostOf(user.state(), node) == host; });
    }

private Q_SLOTS:
    void evacuatesAHostAndRestoresItFromOperations() {
        WindowDriver user;
        openHosts(user);
        const Node former = user.primaryOf(1);
        user.clickRow("places", former.address.host);
        VERIFY_CONTAINS(user.text("loss"), "until a replica is elected");
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        VERIFY_CONTAINS(user.text("safeToStop"), former.address.host + " is safe to stop");
        QCOMPARE(user.text("next"), "Restore…");
        QTRY_VERIFY(user.primaryOf(1).id != former.id);

        user.click("showOperations");
        user.click("wayBack");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(user.primaryOf(1).id, former.id);
    }

    void aHostOfReplicasIsVerifiedToo() {
        WindowDriver user;
        openHosts(user);
        user.clickRow("places", user.replicaOf(1).address.host);
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        VERIFY_CONTAINS(user.text("safeToStop"), "is safe to stop");
        QCOMPARE(user.text("next"), "New plan");
    }

    void labelsMakeHostsAndZones() {
        WindowDriver user;
        openHosts(user);
        label(user, user.primaryOf(1), "rack-1");
        label(user, user.replicaOf(1), "rack-1");
        user.click("Zone");
        user.clickRow("places", "west");
        VERIFY_CONTAINS(user.text("loss"), "no replica elsewhere");
        VERIFY_CONTAINS(user.text("hint"), "nowhere to go");
        QVERIFY(!user.enabled("next"));

        user.click("showNodes");
        user.click("By host");
        const auto& rows = user.await<DataTable>("nodes").contents().rows();
        QCOMPARE(rows[4].cells[0].text, "rack-1");
        QVERIFY(rows[5].continues);
    }
};

SLOTSCOPE_SUITE(HostsGuideTest)
#include "hosts_guide_test.moc"
