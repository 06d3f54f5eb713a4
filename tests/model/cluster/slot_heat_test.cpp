#include "cluster/slot_heat.h"
#include "tests/support/suite.h"

using namespace slotscope;

class SlotHeatTest : public QObject {
    Q_OBJECT

    static SlotMetric metric(double usual, const std::map<Slot, double>& others = {}) {
        std::vector<double> values(kSlotCount, usual);
        for (const auto& [slot, value] : others) {
            values[slot] = value;
        }
        return {SlotMetric::Basis::Measured, SlotMetric::Unit::Keys, std::move(values)};
    }

private Q_SLOTS:
    void oneHotSlotDoesNotWashOutTheRest() {
        const HeatScale scale = HeatScale::of(metric(10, {{5, 1e9}}));
        QCOMPARE(scale.top, 30.0);
        QVERIFY(scale.clipped);
        QCOMPARE(scale.place(15), 0.5);
        QCOMPARE(scale.place(1e9), 1.0);
    }

    void emptyAndUnknownSlotsDoNotSetTheScale() {
        QCOMPARE(HeatScale::of(metric(0, {{1, 4}, {2, NAN}})).top, 12.0);
        QCOMPARE(HeatScale::of(metric(0)).place(0), 0.0);
        QVERIFY(!HeatScale::of(SlotMetric()).clipped);
    }

    void theHeaviestComeFirstAndTiesInSlotOrder() {
        const SlotMetric few = metric(0, {{9, 5}, {3, 5}, {7, 8}, {1, NAN}});
        QCOMPARE(heaviestSlots(few, 10), (std::vector<Slot>{7, 3, 9}));
        QCOMPARE(heaviestSlots(few, 1), std::vector<Slot>{7});
    }
};

SLOTSCOPE_SUITE(SlotHeatTest)
#include "slot_heat_test.moc"
