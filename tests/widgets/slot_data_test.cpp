#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"

using namespace slotscope;

class SlotDataTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void measuresMemoryOnRequestWhileTheSurveyIsPaused() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showSlots");
        user.click("Memory");
        user.click("pauseSurvey");
        VERIFY_CONTAINS(user.text("metricBasis"), "paused");
        user.click("measureNow");
        QCOMPARE(user.text("measureNow"), "Measuring…");
        waitUntil("it has measured", [&] { return user.enabled("measureNow"); });
        QTRY_VERIFY(user.text("metricBasis").starts_with("≈ Estimated from the sizes of 100"));
    }

    void samplesTrafficOnlyOnceConfirmed() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showReshard");
        user.click("goalRebalance");
        user.click("By load");
        QVERIFY(!user.enabled("next"));
        QVERIFY(user.shown("slotStats") == nullptr);
        user.click("sampleTraffic");
        VERIFY_CONTAINS(user.text("question"), "feature-store");
        user.click("decline");
        QVERIFY(user.enabled("sampleTraffic"));

        user.click("sampleTraffic");
        user.click("agree");
        QCOMPARE(user.text("sampleTraffic"), "Sampling…");
        waitUntil("the sample allows a plan", [&] { return user.enabled("next"); });
        VERIFY_CONTAINS(user.text("metricBasis"), "MONITOR");
    }

    void opensThePlanForSlotStatisticsInTheGuide() {
        Scenario scenario = smallScenario({Product::Valkey, {9, 0, 0}});
        scenario.slotStats = false;
        WindowDriver user;
        user.open(scenario);
        user.click("Traffic");
        user.click("slotStats");
        user.await("after");
        QVERIFY(user.says("cluster-slot-stats-enabled"));
        QCOMPARE(user.text("next"), "Run the checks");
        QVERIFY(user.enabled("next"));
    }
};

SLOTSCOPE_SUITE(SlotDataTest)
#include "slot_data_test.moc"
