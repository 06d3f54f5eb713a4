#include "diagnose/subjects.h"
#include "sim/simulator.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

using namespace slotscope;

class GrowthWindowTest : public QObject {
    Q_OBJECT

    static std::string applySlowly(WindowDriver& user) {
        user.await("after");
        user.click("next");
        user.click("next");
        waitUntil(
            "the plan has ended", [&] { return !user.window.cluster()->operating(); }, 20min);
        return user.outcome();
    }

private Q_SLOTS:
    void theSocialGraphGrowsTo64ShardsAndItsCapacityFindingsClear() {
        static constexpr std::array kCodes{"memory-near-limit", "memory-full-soon", "fork-headroom"};
        WindowDriver user;
        user.click("demo:social-graph");
        user.waitForData();
        QCOMPARE(std::ssize(servingShards(user.state())), 16);
        user.click("showDrills");
        user.click("600×");
        user.click("showFindings");
        for (const char* code : kCodes) {
            user.await(code);
        }
        user.click("memory-near-limit");
        user.click("mend");
        user.click("useSpares");
        user.click("next");
        QCOMPARE(applySlowly(user), "Done and verified");
        VERIFY_CONTAINS(user.text("next"), "Rebalance");
        user.click("next");
        QCOMPARE(applySlowly(user), "Done and verified");
        user.click("showFindings");
        waitUntil("the three rules have passed", [&] {
            const Diagnosis& diagnosis = *user.window.cluster()->latest().diagnosis;
            return std::ranges::all_of(kCodes, [&](const char* code) {
                return user.shown(code) == nullptr &&
                       std::ranges::count(diagnosis.unchecked, code, &UncheckedRule::code) == 0;
            });
        });
        QCOMPARE(std::ssize(servingShards(user.state())), 64);
        user.window.cluster()->session().withSimulator(
            [](const Simulator& simulator) { QCOMPARE(simulator.lostKeys(), 0); });
    }
};

SLOTSCOPE_SUITE(GrowthWindowTest)
#include "growth_window_test.moc"
