#include "plan/shard_shares.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

#include <QCheckBox>

using namespace slotscope;

class ReshardGoalsTest : public QObject {
    Q_OBJECT

    static int slotsOf(WindowDriver& user, int shard) {
        const Shard* found = user.state().shardNumbered(shard);
        return found != nullptr ? user.state().primaryOf(*found).slots.size() : 0;
    }

private Q_SLOTS:
    void rebalancesByMemory() {
        Scenario skewed = smallScenario();
        skewed.data.bands = {{{0, 999}, 8}};
        WindowDriver user;
        user.open(skewed);
        user.click("showReshard");
        user.click("goalRebalance");
        user.click("next");
        VERIFY_CONTAINS(user.text("hint"), "Measuring");
        QVERIFY(!user.enabled("next"));
        QVERIFY(user.text("Longest open").starts_with("≈"));
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_VERIFY(std::abs(shardShares(user.state(), BalanceBy::Keys).front().overMean.value_or(1)) < 0.05);
    }

    void anEvenClusterHasNothingToRun() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showReshard");
        user.click("goalRebalance");
        user.click("By slots");
        user.click("next");
        QCOMPARE(user.text("outcome"), "Nothing to do");
        QVERIFY(user.says("within 5% of the mean"));
        QCOMPARE(user.text("next"), "New plan");
        QVERIFY(user.shown("again") == nullptr);
    }

    void drainsAShard() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showReshard");
        user.click("goalDrain");
        QVERIFY(!user.enabled("next"));
        user.clickRow("drained", "2");
        user.click("next");
        QCOMPARE(user.text("Slots to move"), formatCount(slotsOf(user, 2)));
        QVERIFY(user.says("full sync"));
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QTRY_COMPARE(slotsOf(user, 1) + slotsOf(user, 3), kSlotCount);
    }

    void theMethodAndTheBudgetReachTheRun() {
        WindowDriver user;
        user.open(smallScenario({Product::Valkey, {9, 0, 0}}));
        user.checkMove("0-99", 3);
        user.click("back");
        QCOMPARE(user.text("Longest open"), "Never");
        user.click("Classic");
        user.click("20 ms");
        QTRY_VERIFY(user.text("Longest open").starts_with("≈"));
        ApplyOptions sent;
        connect(&user.await<Guide>(), &Guide::applyRequested, this,
                [&](const Plan&, const ApplyOptions& options) { sent = options; });
        QCOMPARE(user.applyPreviewed(), "Done and verified");
        QVERIFY(sent.method == ApplyOptions::Method::Classic && sent.stallBudget == 20ms);
    }

    void aBigKeyIsNamedAndCanBeAccepted() {
        Scenario heavy = smallScenario();
        heavy.data.tags = {{.name = "blob", .keys = 1, .keyBytes = 60 << 20}};
        WindowDriver user;
        user.open(heavy);
        const Slot slot = user.window.cluster()->session().surveyNow()->slots.memory.heaviest(1).front();
        const int owner = user.state().shardOf(user.state().topology->ownerOf(slot)->id)->number;
        user.checkMove(std::to_string(slot), owner % 3 + 1);
        QVERIFY(user.says("1 more on applying"));
        user.click("next");
        QCOMPARE(user.text("outcome"), "Refused");
        QVERIFY(user.says("blob"));

        user.click("accept");
        user.click("again");
        QVERIFY(user.await<QCheckBox>("accept").isChecked());
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
    }

    void theSpeedLimitHoldsAndLiftsDuringARun() {
        Scenario large = smallScenario();
        large.data = {.keys = 300'000, .keyBytes = 3000};
        WindowDriver user;
        user.open(large);
        user.checkMove("0-4999", 3);
        user.click("next");
        user.click("1 MiB/s");
        waitUntil("it runs at about the limit", [&] {
            const QStringList speed = qs(user.text("Speed")).split(' ');
            return speed.size() == 3 && (speed[2] == "KiB/s" || speed[1].toDouble() < 1.5) &&
                   !user.text("Slots moved").starts_with("0 ");
        });
        // At the limit, the rest would take longer than the driver waits.
        user.click("None");
        QCOMPARE(user.outcome(), "Done and verified");
    }
};

SLOTSCOPE_SUITE(ReshardGoalsTest)
#include "reshard_goals_test.moc"
