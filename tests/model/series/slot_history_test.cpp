#include "series/slot_history.h"
#include "series/thinning.h"
#include "tests/support/suite.h"

#include <cmath>
#include <random>

using namespace slotscope;

class SlotHistoryTest : public QObject {
    Q_OBJECT

    static SlotFrame frameAt(Duration time, Slot odd, double value, double others = 100) {
        std::vector<double> keys(kSlotCount, others);
        keys[odd] = value;
        return SlotFrame::of(TimePoint(1h + time),
                             {.keys = {SlotMetric::Basis::Measured, SlotMetric::Unit::Keys, keys}});
    }

private Q_SLOTS:
    void noStripCoversTimeWithoutPolls() {
        Timeline::Frames polls;
        for (const Duration time : {30s, 40s, 50s, 80s, 90s, 100s, 110s}) {
            if (time == 80s) {
                polls.push_back(gapAfter(*polls.back()));
            }
            polls.push_back(
                std::make_shared<Frame>(Frame{TimePoint(1h + time), std::make_shared<Columns>(), {1}}));
        }
        std::vector frames{frameAt(50s, 0, 1), frameAt(110s, 0, 2)};
        frames[0].thinned = frames[1].thinned = true;
        const SlotHistory history = SlotHistory::of({polls, {}, frames}, {});
        QCOMPARE(history.strips.at(0).from, TimePoint(1h + 30s));
        QCOMPARE(history.strips.at(1).from, TimePoint(1h + 80s));
        QVERIFY(SlotHistory::of({polls, {}, frames}, {.change = true}).strips.empty());
    }

    void oneHotSlotSurvivesAnyReduction() {
        std::mt19937 random(5);
        const auto between = [&](int least, int most) {
            return std::uniform_int_distribution(least, most)(random);
        };
        for (int round = 0; round < 200; ++round) {
            const Slot hot = between(0, kSlotCount - 1);
            const SlotRange slots{between(0, hot), between(hot, kSlotCount - 1)};
            const std::vector frames{frameAt(0s, hot, 5000)};
            const SlotHistory history =
                SlotHistory::of({{}, {}, frames}, {.slots = slots, .rows = between(1, 900)});
            const SlotHistory::Peak peak = history.strips.at(0).peaks.at(history.rowOf(hot));
            QCOMPARE(peak.slot, hot);
            QVERIFY(history.order.rows <= 2 || history.place(peak.value) == 1);
            QCOMPARE(history.slotsOf(0).first, slots.first);
            QCOMPARE(history.slotsOf(history.order.rows - 1).last, slots.last);
        }
    }

    void aChangeKeepsItsSignAndIsPerMinute() {
        const std::vector frames{frameAt(0s, 7, 100), frameAt(10s, 7, 40, 101)};
        const SlotHistory history = SlotHistory::of({{}, {}, frames}, {.change = true, .rows = 4});
        QCOMPARE(std::ssize(history.strips), 1);
        const SlotHistory::Strip& strip = history.strips.front();
        QCOMPARE(history.format(strip.peaks[0].value, strip.basis), "−360 keys a minute");
        QCOMPARE(history.format(strip.peaks[1].value, strip.basis), "+6 keys a minute");
        QCOMPARE(history.place(strip.peaks[0].value), -1);
    }

    void silenceAndUnknownSlotsStayGaps() {
        const std::vector frames{frameAt(0s, 0, 1), frameAt(5s, 0, 1, NAN), frameAt(200s, 0, 9)};
        const SlotHistory history = SlotHistory::of({{}, {}, frames}, {.rows = 2});
        QVERIFY(history.stripAt(TimePoint(1h + 100s)) == nullptr);
        QVERIFY(history.stripAt(TimePoint(1h + 198s)) != nullptr);
        QVERIFY(std::isnan(history.stripAt(TimePoint(1h + 3s))->peaks[1].value));
        QCOMPARE(std::ssize(SlotHistory::of({{}, {}, frames}, {.change = true}).strips), 1);
        QVERIFY(SlotHistory::of({{}, {}, frames}, {.layer = SlotFrame::Layer::Traffic}).strips.empty());
    }
};

SLOTSCOPE_SUITE(SlotHistoryTest)
#include "slot_history_test.moc"
