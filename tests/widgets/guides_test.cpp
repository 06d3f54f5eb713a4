#include "sim/simulator.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "widgets/charts/slot_map.h"

#include <QSignalSpy>

using namespace slotscope;

class GuidesTest : public QObject {
    Q_OBJECT

    /// Small enough to move in a moment, unless its speed is limited.
    static Scenario scenario() {
        Scenario small = *loadScenario("feature-store");
        small.version = {Product::Redis, {7, 0, 15}};
        small.slotStats = false;
        small.data = {.keys = 200'000, .keyBytes = 2000};
        return small;
    }

    static void startLongMove(WindowDriver& user) {
        user.open(scenario());
        user.checkMove("0-4999", 3);
        user.acceptRisks();
        user.click("next");
        user.click("1 MiB/s");
        waitUntil("some slots have moved", [&] { return !user.text("Slots moved").starts_with("0 "); });
    }

private Q_SLOTS:
    void movesSelectedSlotsAndVerifies() {
        WindowDriver user;
        user.open(scenario());
        user.click("showSlots");
        QVERIFY(!user.enabled("moveTo"));
        user.type("slotRanges", "0-99");
        user.click("moveTo");
        QCOMPARE(user.text("slotRanges"), "0-99");
        user.clickRow("targets", "1");
        VERIFY_CONTAINS(user.text("hint"), "owns these slots already");
        QVERIFY(!user.enabled("next"));

        user.checkMove("0-99", 3);
        user.acceptRisks();
        QCOMPARE(user.text("next"), "Apply to feature-store");
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QTRY_VERIFY((SlotSet(0, 99) - user.state().primaryOf(*user.state().shardNumbered(3)).slots).empty());
        QCOMPARE(user.await<SlotMap>().picture().shards[99], 3);
    }

    void aPlanWithManyNotesFitsASmallWindow() {
        Scenario wide = scenario();
        wide.shards = 40;
        WindowDriver user;
        user.open(wide);
        user.checkMove("0-16383", 1);
        user.click("back");
        QCoreApplication::processEvents();
        QCOMPARE(user.window.size(), QSize(1280, 720));
    }

    void aBadRangeSelectsNothing() {
        WindowDriver user;
        user.open(scenario());
        user.click("showReshard");
        user.clickRow("targets", "3");
        user.type("slotRanges", "0-99999");
        QVERIFY(!user.text("rangeProblem").empty());
        QVERIFY(!user.enabled("next"));
    }

    void failsOverAndKeepsTheShardsNumber() {
        WindowDriver user;
        user.open(scenario());
        const NodeId replica = user.state().nodes()[user.state().shardNumbered(2)->replicas.front()].id;
        user.checkFailover(replica);
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QTRY_COMPARE(user.state().primaryOf(*user.state().shardNumbered(2)).id, replica);
    }

    void aDeadTargetBlocksThePlan() {
        WindowDriver user;
        user.open(scenario());
        const Address target = user.state().primaryOf(*user.state().shardNumbered(3)).address;
        user.window.cluster()->session().withSimulator([&](Simulator& simulator) { simulator.kill(target); });
        user.checkMove("0-99", 3);
        user.acceptRisks();
        QVERIFY(!user.enabled("next"));
    }

    void onlyAnAcceptableCheckCanBeAccepted() {
        WindowDriver user;
        user.open(scenario());
        user.checkMove("0-99", 3);
        auto& guide = user.await<Guide>();
        const Check risk{"target-room", Check::Verdict::Failed, "Too full.", "Make room.", true};
        guide.showChecks(Checks{risk, {"fits", Check::Verdict::Failed, "Stale.", "Plan again."}});
        user.acceptRisks();
        QVERIFY(!user.enabled("next"));

        user.click("accept");
        guide.showChecks(Checks{risk});
        QVERIFY(!user.enabled("next"));
        user.click("accept");
        ApplyOptions sent;
        connect(&guide, &Guide::applyRequested, this,
                [&](const Plan&, const ApplyOptions& options) { sent = options; });
        user.click("next");
        QVERIFY(sent.accepted == std::set<std::string>{"target-room"});
    }

    void pausesAndCancelsWithNoSlotOpen() {
        WindowDriver user;
        startLongMove(user);
        QCOMPARE(user.await<SlotMap>().picture().shards[4999], 1);
        QVERIFY(std::ranges::count(user.await<SlotMap>().picture().shards, 1) < 5461);
        user.click("pause");
        waitUntil("it has paused", [&] { return user.text("timeLeft").starts_with("Paused"); });
        user.click("cancel");
        VERIFY_CONTAINS(user.outcome(), "Cancelled");
        QVERIFY((*user.window.cluster()->session().inspect())->topology->openSlots().empty());

        user.click("again");
        user.click("next");
        QVERIFY(user.enabled("pause"));
    }

    void whatIsOpenedDuringAPlanGetsItsOwnWindow() {
        WindowDriver user;
        startLongMove(user);
        user.window.open(*loadScenario("city-tags"));
        MainWindow& second = user.otherWindow();
        QCOMPARE(second.windowTitle(), "city-tags – Slotscope");
        QCOMPARE(second.cluster()->frame().context().lock.state(), OperationLock::State::Unlocked);
        QVERIFY(second.close());
        QVERIFY(user.window.cluster()->operating() && user.enabled("cancel"));
    }

    void closingTheWindowAsksAndCancelsFirst() {
        WindowDriver user;
        startLongMove(user);
        QVERIFY(!user.window.close());
        user.click("decline");
        user.click("closeCluster");
        user.click("decline");
        QVERIFY(user.window.cluster()->operating() && user.enabled("cancel") &&
                user.shown("notice") == nullptr);

        QVERIFY(!user.window.close());
        user.click("agree");
        VERIFY_CONTAINS(user.text("notice"), "Cancelling the plan on feature-store");
        waitUntil("the window has closed", [&] { return !user.window.isVisible(); });
    }
};

SLOTSCOPE_SUITE(GuidesTest)
#include "guides_test.moc"
