#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/drills/outage_figures.h"
#include "widgets/parts/text.h"

using namespace slotscope;

class DrillsViewTest : public QObject {
    Q_OBJECT

    static const Simulation::Reading& reading(WindowDriver& user) {
        return user.window.cluster()->frame().context().simulation.reading();
    }

private Q_SLOTS:
    void aKilledPrimaryLeavesAnOutageOfAboutTheNodeTimeout() {
        WindowDriver user;
        user.open(smallScenario());
        const Node primary = user.primaryOf(2);
        user.click("showDrills");
        QVERIFY(!user.enabled("startDrill") && !user.enabled("heal"));
        user.clickRow("victims", primary.id);
        user.click("startDrill");
        QTRY_VERIFY(user.rows("inForce").starts_with("Killed " + primary.name()));
        QTRY_COMPARE(user.text("Slots unavailable"), formatCount(primary.slots.size()));
        user.click("60×");
        waitUntil("a replica serves", [&] { return user.text("Slots unavailable") == "0"; });
        VERIFY_CONTAINS(user.rows("outages"), primary.slots.brief() + "|" + primary.name() + " is down");
        const Duration down = timeDown(reading(user).outages, user.state().time);
        QVERIFY(down > 15s && down < 30s);
        QCOMPARE(user.text("Time with slots down"), formatDuration(down));
        user.click("heal");
        waitUntil("it is healthy", [&] { return user.text("health") == "Healthy"; });
        QTRY_COMPARE(user.rows("inForce"), "");
    }

    void everyDrillStartsAsChosen() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showDrills");
        user.click("Pause");
        for (const DrillType& type : kDrillTypes) {
            using Needs = DrillType::Needs;
            user.click(qs(type.title));
            if (type.needs == Needs::Nodes) {
                user.clickRow("victims", user.replicaOf(3).id);
                user.click("keepOnSide");
            }
            if (type.needs == Needs::Slot) {
                user.type("drillSlot", "16384");
                QVERIFY(!user.enabled("startDrill"));
                user.type("drillSlot", "77");
            } else if (type.needs != Needs::Nothing) {
                user.clickRow("victims",
                              (type.needs == Needs::Replica ? user.replicaOf(3) : user.primaryOf(3)).id);
            }
            user.click("startDrill");
            waitUntil(
                std::string(type.title) + " is in force", [&] { return reading(user).drills.size() == 1; },
                10s);
            const Drill started = reading(user).drills.front().drill;
            QVERIFY(started.kind == type.kind);
            QVERIFY(type.needs != Needs::Slot || started.slot == 77);
            QVERIFY(type.needs != Needs::Nodes || started.nodes.size() == 2);
            user.click("heal");
            QTRY_VERIFY(reading(user).drills.empty());
        }
    }

    void aCheckEndsThePause() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showDrills");
        user.click("Pause");
        QCOMPARE(user.text("timeRate"), "Time is paused");
        user.checkMove("0-9", 2);
        QVERIFY(user.shown("timeRate") == nullptr);
    }

    void outagesThatOverlapCountOnce() {
        const TimePoint start(1h);
        const std::vector<Outage> outages{{{0, 9}, start, start + 10s},
                                          {{20, 29}, start + 2s, start + 4s},
                                          {{30, 39}, start + 8s, start + 12s},
                                          {{5, 5}, start + 20s}};
        QVERIFY(timeDown(outages, start + 23s) == 15s);
        QVERIFY(slotsDown(outages) == SlotSet(5, 5));
    }
};

SLOTSCOPE_SUITE(DrillsViewTest)
#include "drills_view_test.moc"
