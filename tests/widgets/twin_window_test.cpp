#include "tests/support/cli_run.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/text.h"

#include <QDialog>
#include <QElapsedTimer>

using namespace slotscope;

class TwinWindowTest : public QObject {
    Q_OBJECT

    static void previewMove(WindowDriver& user, const std::string& slots) {
        user.click("showReshard");
        user.type("slotRanges", slots);
        user.clickRow("targets", "2");
        user.click("next");
    }

private Q_SLOTS:
    void aRehearsalReportsAndChangesNothing() {
        WindowDriver user;
        user.open(smallScenario());
        const SlotSet before = user.primaryOf(2).slots;
        previewMove(user, "0-99");
        user.click("rehearse");
        VERIFY_CONTAINS(user.text("rehearsed"), "finished and was verified in ≈");
        VERIFY_CONTAINS(user.rows("Memory in the rehearsal"), user.primaryOf(2).name() + "|Shard 2 primary|");
        user.photograph("rehearsal");
        user.click("closeRehearsal");
        QVERIFY(user.window.cluster()->session().inspect().value()->topology->ownerOf(0)->id ==
                user.primaryOf(1).id);
        QVERIFY(user.primaryOf(2).slots == before);
        QCOMPARE(user.applyPreviewed(), "Done and verified");
    }

    void cancellingEndsALongRehearsal() {
        // Moving millions of keys by name takes minutes, and the window waits for its work before it goes.
        QElapsedTimer sinceCancel;
        {
            Scenario scenario = smallScenario();
            scenario.data.keys = 60'000'000;
            scenario.maxMemory = 0;
            WindowDriver user;
            user.open(scenario);
            // The survey before a rehearsal paces itself by the cluster's clock.
            user.click("showDrills");
            user.click("10×");
            previewMove(user, "0-5000");
            user.click("rehearse");
            // The checks first size 18 million keys, which takes over a minute of processor time.
            QTRY_VERIFY2_WITH_TIMEOUT(user.text("rehearsing").starts_with("Moving"),
                                      user.text("rehearsing").c_str(), 300'000);
            user.click("closeRehearsal");
            QTRY_VERIFY(user.window.findChild<QDialog*>() == nullptr);
            QCOMPARE(user.text("next"), "Run the checks");
            sinceCancel.start();
        }
        QVERIFY(!sinceCancel.hasExpired(30'000));
    }

    void aSnapshotHasNoDrillsButRehearsesAndHasATwin() {
        const Scratch scratch;
        WindowDriver user;
        user.open(smallScenario());
        const NodeId first = user.primaryOf(1).id;
        user.click("export");
        user.chooseFile(scratch.path("moment.json"));
        VERIFY_CONTAINS(user.text("notice"), "Saved");
        user.click("closeCluster");
        user.connectTo(scratch.path("moment.json"));
        QVERIFY(user.window.findChild<QWidget*>("drills") == nullptr && user.shown("showDrills") == nullptr);
        previewMove(user, "0-9");
        user.click("rehearse");
        VERIFY_CONTAINS(user.text("rehearsed"), "finished and was verified");
        user.click("closeRehearsal");

        user.click("openTwin");
        user.type("count", "");
        QVERIFY(!user.enabled("agree"));
        user.type("count", "2");
        user.click("agree");
        user.await("showDrills");
        user.waitForData();
        QCOMPARE(user.text("origin"), "Simulated");
        QVERIFY(user.window.windowTitle().startsWith("twin:"));
        QCOMPARE(user.primaryOf(1).id, first);
        user.click("showMembers");
        QCOMPARE(user.text("useSpares"), "List the 2 spare nodes");
        user.click("useSpares");
        user.click("next");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(std::ssize(user.state().nodes()), 8);
    }

    void eachScenarioSaysWhatToLookFor() {
        WindowDriver user;
        for (const Scenario& scenario : builtInScenarios()) {
            QVERIFY(!scenario.lookFor.empty());
            QCOMPARE(user.await(qs("demo:" + scenario.name)).findChild<QLabel*>("lookFor")->text(),
                     qs(scenario.lookFor));
        }
    }
};

SLOTSCOPE_SUITE(TwinWindowTest)
#include "twin_window_test.moc"
