#include "plan/move_planner.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

#include <thread>

using namespace slotscope;

class OperationsTest : public QObject {
    Q_OBJECT

    static Plan moveToThird(WindowDriver& user, const SlotSet& slots) {
        return planMove(user.state(), slots, user.state().primaryOf(user.state().shards[2]).id).value();
    }

    /// Behind the window's back, and cancelled once its first slots have moved.
    static void abandonAPlan(WindowDriver& user) {
        Controls controls;
        user.window.cluster()->session().apply(
            moveToThird(user, {0, 999}), {}, controls,
            [&](const Progress& progress) { controls.cancel = !progress.moved.empty(); });
    }

private Q_SLOTS:
    void listsAnUnfinishedPlanAndFinishesIt() {
        WindowDriver user;
        user.open(smallScenario());
        abandonAPlan(user);
        user.click("showOperations");
        QTRY_COMPARE(user.text("runState"), "Unfinished");
        const TableModel& steps = user.await<DataTable>("steps").contents();
        QCOMPARE(steps.rows().front().cells[2].text, "To do");
        QVERIFY(steps.rowCount() > 1);
        user.click("finish");
        QCOMPARE(user.applyPreviewed(), "Done and verified");

        user.click("showOperations");
        QTRY_COMPARE(user.text("runState"), "Done");
        user.clickRow("runs", "1");
        QTRY_COMPARE(user.text("runState"), "Cancelled");
        QVERIFY(user.shown("finish") == nullptr);
    }

    void theBannerOffersToFinishAndIgnoresThisWindowsMove() {
        WindowDriver user;
        user.open(smallScenario());
        abandonAPlan(user);
        waitUntil("the move shows", [&] { return user.state().move.has_value(); });
        waitUntil("the move is over", [&] { return !user.state().move; });
        user.await("bannerAction");
        VERIFY_CONTAINS(user.text("banner"), "stopped before its end");
        user.click("bannerAction");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        waitUntil("the move shows", [&] { return user.state().move.has_value(); });
        QVERIFY(user.shown("banner") == nullptr);

        // A result that is left on screen must not hide what happens next.
        user.sendToSimulator(user.primaryOf(2).address,
                             {"CLUSTER", "SETSLOT", "6000", "MIGRATING", user.primaryOf(1).id});
        user.await("bannerAction");
        VERIFY_CONTAINS(user.text("banner"), "1 slot (6000)");
    }

    void anotherProgramsMoveIsShownAndNotRepaired() {
        WindowDriver user;
        user.open(smallScenario());
        Controls controls;
        controls.maxBytesPerSecond = 100'000;
        const std::jthread other([&, plan = moveToThird(user, {0, 4999})] {
            user.window.cluster()->session().apply(plan, {}, controls, {});
        });
        const auto stop = qScopeGuard([&] { controls.cancel = true; });
        waitUntil("the banner has its progress", [&] { return user.says("moved so far"); });
        VERIFY_CONTAINS(user.text("banner"), "outside this window");
        QVERIFY(user.shown("bannerAction") == nullptr);
        user.click("showOperations");
        QTRY_COMPARE(user.text("runState"), "Running");
    }

    void theBannerLeadsToTheRepairOfAnOpenSlot() {
        WindowDriver user;
        user.open(smallScenario());
        const Node source = user.state().primaryOf(user.state().shards[0]);
        const Node target = user.state().primaryOf(user.state().shards[1]);
        user.sendToSimulator(target.address, {"CLUSTER", "SETSLOT", "7", "IMPORTING", source.id});
        user.sendToSimulator(source.address, {"CLUSTER", "SETSLOT", "7", "MIGRATING", target.id});
        user.await("bannerAction");
        VERIFY_CONTAINS(user.text("banner"), "1 slot (7)");
        user.click("bannerAction");
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_VERIFY(user.state().topology->openSlots().empty());

        user.click("next");
        user.click("next");
        QTRY_COMPARE(user.text("outcome"), "Nothing to do");
    }
};

SLOTSCOPE_SUITE(OperationsTest)
#include "operations_test.moc"
