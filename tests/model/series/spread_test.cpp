#include "series/spread.h"
#include "tests/support/suite.h"

using namespace slotscope;

class SpreadTest : public QObject {
    Q_OBJECT

    /// One frame, with a series for each value.
    static Spread spread(const std::vector<float>& values, int outliers) {
        std::vector<SeriesKey> keys;
        const auto columns = std::make_shared<Columns>();
        for (int index = 0; index < std::ssize(values); ++index) {
            (*columns)[keys.emplace_back(SeriesKey::shard(index + 1, Metric::Ops))] = index;
        }
        Timeline timeline;
        timeline.append(Frame{TimePoint(1s), columns, values});
        return spreadOf(timeline, keys, {}, outliers);
    }

private Q_SLOTS:
    void outliersLieOnEitherSideAndOutsideTheBand() {
        const Spread found = spread({50, 1, 52, 49, 400}, 2);
        QCOMPARE(found.outliers, (std::vector{1, 4}));
        QCOMPARE(found.band.at(0).low, 49.0);
        QCOMPARE(found.band.at(0).high, 52.0);
    }

    void aGapInOneSeriesIsNoZeroInTheBand() { QCOMPARE(spread({NAN, 5, 7}, 0).band.at(0).low, 5.0); }

    void fewSeriesLeaveNoBand() {
        QVERIFY(spread({1, 2}, 3).band.empty());
        QVERIFY(spread({}, 3).outliers.empty());
    }
};

SLOTSCOPE_SUITE(SpreadTest)
#include "spread_test.moc"
