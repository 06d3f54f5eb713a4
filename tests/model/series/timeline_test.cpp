#include "series/timeline.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thinningKeepsPeaksAndBoundsTheFrames() {
        QVERIFY(rc::check([] {
            const int peak = *rc::gen::inRange(700, 4000);
            const SeriesKey key = SeriesKey::cluster(Metric::Ops);
            const auto columns = std::make_shared<Columns>(Columns{{key, 0}});
            Timeline timeline;
            for (int second = 0; second < 4000; ++second) {
                timeline.append(Frame{TimePoint(second * 1s), columns, {second == peak ? 99.F : 1.F}});
            }
            const auto samples = timeline.series(key);
            RC_ASSERT(samples.size() < 650U);
            RC_ASSERT(std::ranges::max(samples, {}, &Sample::high).high == 99);
            RC_ASSERT(std::ranges::is_sorted(samples, {}, &Sample::time));
        }));
    }

    void aMissingSeriesIsAGapAndACopyIsUnaffected() {
        const SeriesKey key = SeriesKey::shard(1, Metric::Keys);
        Timeline timeline;
        timeline.append(Frame{TimePoint(1s), std::make_shared<Columns>(Columns{{key, 0}}), {5}});
        const Timeline copy = timeline;
        timeline.append(Frame{TimePoint(2s), std::make_shared<Columns>(), {}});
        QVERIFY(!timeline.series(key)[0].gap() && timeline.series(key)[1].gap());
        QCOMPARE(copy.series(key).size(), 1U);
    }
};

SLOTSCOPE_SUITE(TimelineTest)

} // namespace slotscope

#include "timeline_test.moc"
