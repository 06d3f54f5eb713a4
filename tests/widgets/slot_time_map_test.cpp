#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/slots/slot_time_map.h"

using namespace slotscope;

class SlotTimeMapTest : public QObject {
    Q_OBJECT

    static SlotTimeMap& mapOf(WindowDriver& user) {
        return dynamic_cast<SlotTimeMap&>(user.await("slotTime"));
    }

private Q_SLOTS:
    void theHeaviestSlotShowsAndAClickInspectsIt() {
        WindowDriver user;
        user.open(*loadScenario("city-tags"));
        user.click("showSlots");
        SlotTimeMap& map = mapOf(user);
        QCoreApplication::processEvents();
        const QPoint point = map.pointOf(641, user.state().time - 1min).toPoint();
        QVERIFY(qGreen(map.grab().toImage().pixel(point)) > 200);
        QTest::mouseClick(&map, Qt::LeftButton, {}, point);
        VERIFY_CONTAINS(map.readout().toStdString(), "Slot 641, now on Shard 1 · 2,30");
        QCOMPARE(user.text("slotRanges"), "641");
        QVERIFY(user.rows("Hash tags").starts_with("{london}|"));
    }

    void followsTheZoomAndTheSelection() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showSlots");
        const SlotHistory& history = mapOf(user).history();
        user.click("zoomIn");
        QCOMPARE(history.order.slots.size(), kSlotCount / 2);
        user.type("slotRanges", "100-109, 120");
        QVERIFY(history.order.slots == SlotRange(100, 120));
        QCOMPARE(history.order.rows, 21);
        user.click("Change");
        QVERIFY(history.order.change);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Left, Qt::Key_Left, Qt::Key_Down, Qt::Key_Return}) {
            QTest::keyClick(&mapOf(user), key);
        }
        QCOMPARE(user.text("slotRanges"), "101");
    }

    void theInspectorSizesAnOrdinarySlotOnRequest() {
        WindowDriver user;
        user.open(*loadScenario("feature-store"));
        user.window.cluster()->session().setSurveyPaused(true);
        user.click("showSlots");
        user.type("slotRanges", "16000");
        QVERIFY(user.says("None of its keys has been sized"));
        VERIFY_CONTAINS(user.rows("Biggest keys"), "|16000|");
    }
};

SLOTSCOPE_SUITE(SlotTimeMapTest)
#include "slot_time_map_test.moc"
