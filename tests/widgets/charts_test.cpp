#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "widgets/charts/chart_overlay.h"

#include <ranges>

using namespace slotscope;

class ChartsTest : public QObject {
    Q_OBJECT

    /// Five minutes in which shard N serves 100 + N a second, shard 2 ten times that, and the third minute is
    /// a gap.
    static Observation observe(int shards) {
        auto columns = std::make_shared<Columns>();
        for (int index = 0; index < shards; ++index) {
            (*columns)[SeriesKey::shard(index + 1, Metric::Ops)] = index;
        }
        ClusterState state = MadeState(shards, false).build();
        Timeline timeline;
        for (int second = 0; second <= 300; ++second) {
            state.time = TimePoint(1h + second * 1s);
            Frame frame{state.time, columns};
            for (int number = 1; number <= shards; ++number) {
                frame.low.push_back(
                    second / 60 == 2 ? NAN : static_cast<float>((100 + number) * (number == 2 ? 10 : 1)));
            }
            timeline.append(frame);
        }
        return {std::make_shared<ClusterState>(state), timeline};
    }

private Q_SLOTS:
    void manyShardsBecomeABandWithOutliersAndThePickedOne() {
        const ChartData data = shardChart(observe(100), Metric::Ops, 5min, 50);
        std::set<int> drawn;
        for (const ChartLine& line : data.lines) {
            drawn.insert(line.shard);
        }
        QVERIFY(drawn.size() == 4 && drawn.contains(2) && drawn.contains(50));
        QVERIFY(data.band.samples.back().high <= 200);
        QVERIFY(data.band.samples[150].gap());
    }

    void aFlushIsMarkedAndAFindingIsNot() {
        Observation seen = observe(3);
        TimeCursor cursor;
        TimeChart chart("Throughput", ChartUnit::PerSecond, cursor);
        chart.resize(600, 200);
        const auto picture = [&] {
            chart.setData(shardChart(seen, Metric::Ops, 5min, 0));
            return chart.grab().toImage();
        };
        picture();
        const QImage plain = picture();
        seen.timeline.append(Event{seen.state->time - 100s, Event::Kind::Finding, "Something is wrong"});
        QCOMPARE(picture(), plain);
        // Within the gap, where nothing else is drawn; the middle of the plot is 150 s ago.
        seen.timeline.append(Event{seen.state->time - 140s, Event::Kind::Flush, "A flush", {}, 20s});
        const QColor stall = picture().pixelColor(325, 110);
        QVERIFY(stall.red() - stall.green() >
                plain.pixelColor(325, 110).red() - plain.pixelColor(325, 110).green() + 15);
    }

    void chartsShareTheCursorAndReadAGapAsUnknown() {
        TimeCursor cursor;
        TimeChart first("First", ChartUnit::PerSecond, cursor);
        TimeChart second("Second", ChartUnit::PerSecond, cursor);
        for (TimeChart* chart : {&first, &second}) {
            chart->resize(600, 200);
            chart->show();
            chart->setData(shardChart(observe(2), Metric::Ops, 5min, 0));
        }
        QCOMPARE(second.readout(), "Shard 1 101/s, Shard 2 1.02K/s");
        const QPointF middle(325, 100);
        QMouseEvent move(QEvent::MouseMove, middle, middle, Qt::NoButton, {}, {});
        QApplication::sendEvent(first.childAt(middle.toPoint()), &move);
        QCOMPARE(second.readout(), "Shard 1 –, Shard 2 –");
    }

    void aDragZoomsEveryChartAndATinyOneDoesNot() {
        TimeCursor cursor;
        TimeChart first("First", ChartUnit::PerSecond, cursor);
        TimeChart second("Second", ChartUnit::PerSecond, cursor);
        const Observation seen = observe(2);
        for (TimeChart* chart : {&first, &second}) {
            chart->resize(658, 200); // two pixels a second
            chart->show();
            chart->setData(shardChart(seen, Metric::Ops, 5min, 0));
        }
        QWidget* plot = first.childAt(300, 100);
        const auto drag = [&](int from, int to) {
            QTest::mousePress(plot, Qt::LeftButton, {}, {54 + from, 100});
            QTest::mouseRelease(plot, Qt::LeftButton, {}, {54 + to, 100});
        };
        const auto shown = [&] {
            const ChartData& data = dynamic_cast<ChartOverlay*>(second.childAt(300, 100))->data();
            return std::pair(qRound(toSeconds(data.from - TimePoint(1h))),
                             qRound(toSeconds(data.to - TimePoint(1h))));
        };
        drag(100, 103);
        QCOMPARE(shown(), std::pair(0, 300));
        drag(300, 100);
        QCOMPARE(shown(), std::pair(50, 150));
        // It ends in the gap, so the legend must not show the present's figures.
        cursor.setTime({});
        second.setData(shardChart(seen, Metric::Ops, 5min, 0));
        QCOMPARE(second.readout(), "Shard 1 –, Shard 2 –");
        QTest::keyClick(plot, Qt::Key_Minus);
        QCOMPARE(shown(), std::pair(0, 200));
        QTest::keyClick(plot, Qt::Key_Minus);
        QCOMPARE(shown(), std::pair(0, 300));

        QTest::keyClick(plot, Qt::Key_Plus);
        QCOMPARE(shown(), std::pair(150, 300));
        for (int press = 0; press < 9; ++press) {
            QTest::keyClick(plot, Qt::Key_Plus);
        }
        QCOMPARE(shown(), std::pair(290, 300));
        QTest::mouseDClick(plot, Qt::LeftButton);
        QCOMPARE(shown(), std::pair(0, 300));

        cursor.setZoom(TimeCursor::Zoom{TimePoint(10min), TimePoint(11min)});
        QVERIFY(!cursor.zoom());
    }

    void aZoomBetweenTwoSamplesStillHasItsLine() {
        const ChartData whole{TimePoint(0s),
                              TimePoint(90s),
                              {{"Line",
                                1,
                                {{TimePoint(0s), 1, 1},
                                 {TimePoint(30s), 2, 2},
                                 {TimePoint(60s), 3, 3},
                                 {TimePoint(90s), 4, 4}}}}};
        const auto samples = partOf(whole, TimePoint(40s), TimePoint(50s)).value().lines.front().samples;
        QVERIFY(samples.size() == 2 && samples.front().high == 2 && samples.back().high == 3);
    }

    void aGapIsDrawnAsAGap() {
        TimeCursor cursor;
        TimeChart chart("Chart", ChartUnit::PerSecond, cursor);
        chart.resize(600, 200);
        chart.show();
        chart.setData(shardChart(observe(1), Metric::Ops, 5min, 0));
        const QImage image = chart.grab().toImage();
        const auto coloured = [&](int x) {
            return std::ranges::any_of(std::views::iota(28, 170), [&](int y) {
                const QColor color = image.pixelColor(x, y);
                return color.blue() - color.red() > 50;
            });
        };
        QVERIFY(coloured(150) && coloured(500));
        QVERIFY(!coloured(325));
    }
};

SLOTSCOPE_SUITE(ChartsTest)
#include "charts_test.moc"
