#include "tests/support/steady_writer.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

using namespace slotscope;

class GuiTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void bothGuidesWorkUnderWrites_data() { addServerRows(); }
    void bothGuidesWorkUnderWrites() {
        FETCH_SERVER();
        LiveCluster cluster(build);
        cluster.fill(20'000);
        WindowDriver user;
        user.connectTo(cluster.target());
        QCOMPARE(user.text("Keys stored"), "20.0K");
        SteadyWriter writer(cluster);

        user.checkMove("0-499", 2);
        user.acceptRisks();
        QCOMPARE(user.text("next"), "Apply to " + cluster.target());
        QVERIFY(!user.enabled("next"));
        user.click("unlock");
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QCOMPARE(user.text("lock"), "Locked");
        QCOMPARE(cluster.ownerOf(499).id(), cluster[1].id());

        user.checkFailover(cluster[3].id());
        QVERIFY(!user.enabled("next"));
        user.click("lock");
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QCOMPARE(cluster[3].infoField("role"), "master");

        QCOMPARE(writer.finish(), "");
        cluster.waitUntilSettled();
        QCOMPARE(cluster.checkProblems(), "");
    }

    void asksForThePasswordWhenOneIsNeeded() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0, .server = {.password = "sesame"}});
        WindowDriver user;
        user.type("target", cluster.target());
        user.click("connect");
        user.type("password", "wrong");
        user.click("connect");
        VERIFY_CONTAINS(user.text("welcomeProblem"), "password");
        user.type("password", "sesame");
        user.click("connect");
        user.waitForData();
        QCOMPARE(user.text("health"), "Healthy");

        user.click("Traffic");
        QCOMPARE(user.text("metricNote"), user.state().slots.traffic.note());
    }
};

SLOTSCOPE_SUITE(GuiTest)
#include "gui_test.moc"
