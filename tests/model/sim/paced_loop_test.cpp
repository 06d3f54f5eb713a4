#include "sim/paced_loop.h"
#include "tests/support/suite.h"

namespace slotscope {

class PacedLoopTest : public QObject {
    Q_OBJECT

    static void wait(PacedLoop& loop, Duration duration) {
        Timer timer;
        loop.await([&](const Done& done) { timer = loop.clock().after(duration, done); });
        loop.run([&] { timer = {}; });
    }

private Q_SLOTS:
    void pausedTimeMovesOnlyWhileSomebodyWaits() {
        PacedLoop loop;
        loop.setSpeed(0);
        const TimePoint start = loop.clock().now();
        PacedLoop other;
        wait(other, 20ms);
        loop.run([] {});
        QCOMPARE(loop.clock().now(), start);
        wait(loop, 5ms);
        const TimePoint end = loop.clock().now();
        QVERIFY(end >= start + 5ms);
        wait(other, 20ms);
        QCOMPARE(loop.clock().now(), end);
    }

    void atSpeedEachTimerRunsAtItsOwnTimeHoweverSlowTheWork() {
        PacedLoop loop;
        loop.setSpeed(PacedLoop::kMaxSpeed);
        std::vector<TimePoint> times;
        Timer timer;
        std::function<void()> tick;
        loop.await([&](const Done& done) {
            tick = [&, done] {
                times.push_back(loop.clock().now());
                if (times.size() == 20) {
                    done();
                    return;
                }
                // Work that takes several of the clock's seconds.
                const QDeadlineTimer busy(3, Qt::PreciseTimer);
                while (!busy.hasExpired()) {
                }
                timer = loop.clock().after(1s, tick);
            };
            timer = loop.clock().after(1s, tick);
        });
        loop.run([&] { timer = {}; });
        QCOMPARE(times.back() - times.front(), Duration(19s));
        // In real time this would outlast the test.
        wait(loop, 10min);
    }
};

SLOTSCOPE_SUITE(PacedLoopTest)

} // namespace slotscope

#include "paced_loop_test.moc"
