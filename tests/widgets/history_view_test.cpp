#include "store/snapshot.h"
#include "tests/support/cli_run.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/history/growth_map.h"
#include "widgets/history/scrubber.h"
#include "widgets/history/time_text.h"
#include "widgets/parts/controls.h"

#include <QSignalSpy>

using namespace slotscope;

class HistoryViewTest : public QObject {
    Q_OBJECT

    static Scrubber& openHistory(WindowDriver& user) {
        user.click("showHistory");
        waitUntil("the history is read", [&] { return user.enabled("saveRange"); });
        return user.await<Scrubber>();
    }

    static void rewindFully(WindowDriver& user) {
        QTest::keyClick(&openHistory(user), Qt::Key_Home);
        user.await("pastMoment");
    }

    static void chooseSide(WindowDriver& user, const QString& side, const QString& kind) {
        QTest::mouseClick(user.await(side).findChild<QPushButton*>(kind), Qt::LeftButton);
    }

    static void moveSlots(WindowDriver& user) {
        user.checkMove("0-99", 2);
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QTRY_VERIFY(user.primaryOf(2).slots.contains(99));
    }

private Q_SLOTS:
    void scrubbingPutsEveryViewInThePastAndForbidsChanges() {
        WindowDriver user;
        user.open(smallScenario());
        moveSlots(user);
        user.click("next");
        user.checkMove("200-209", 2);
        QVERIFY(user.enabled("next"));

        Scrubber& scrubber = openHistory(user);
        QCOMPARE(user.text("recording"), "Recording");
        QTest::mouseClick(&scrubber, Qt::LeftButton, {}, QPoint(scrubber.width() / 2, 40));
        user.await("pastMoment");
        const TimePoint then = user.state().time;
        QVERIFY(std::abs(scrubber.xOf(then) - scrubber.width() / 2.0) < scrubber.width() / 10.0);
        VERIFY_CONTAINS(user.text("pastMoment"), momentText(then).toStdString());
        QVERIFY(user.primaryOf(1).slots.contains(99));
        QCOMPARE(user.text("lock"), "Read-only");
        QVERIFY(!user.enabled("showDrills") && !user.enabled("openTwin"));
        user.click("showOverview");
        QVERIFY(user.await<SlotMap>().picture().shards[99] == 1);
        user.click("showFindings");
        QVERIFY(user.shown("surveyNow") == nullptr && user.shown("mute") == nullptr);
        user.click("showReshard");
        QVERIFY(!user.enabled("next") && !user.enabled("rehearse"));
        VERIFY_CONTAINS(user.text("hint"), "past moment");
        QSignalSpy updates(user.window.cluster(), &OpenCluster::updated);
        QVERIFY(updates.wait());
        QVERIFY(user.state().time == then);

        user.click("backToLive");
        QVERIFY(user.shown("pastMoment") == nullptr && user.state().time > then);
        QVERIFY(user.enabled("next") && user.enabled("showDrills"));
        user.click("showOverview");
        QVERIFY(user.await<SlotMap>().picture().shards[99] == 2);
    }

    void theLastRequestWins() {
        WindowDriver user;
        user.open(smallScenario());
        Scrubber& scrubber = openHistory(user);
        const auto moments = user.window.cluster()->session().history().value()->overview().value().moments;
        QTest::keyClick(&scrubber, Qt::Key_Home);
        for (int step = 0; step < 5; ++step) {
            QTest::keyClick(&scrubber, Qt::Key_Right);
        }
        QTRY_VERIFY(std::chrono::abs(user.state().time - moments.at(5)) < 1ms);
        QTest::keyClick(&scrubber, Qt::Key_Left);
        QTest::keyClick(&scrubber, Qt::Key_End);
        QSignalSpy updates(user.window.cluster(), &OpenCluster::updated);
        QTRY_VERIFY(updates.size() >= 2);
        QVERIFY(user.shown("pastMoment") == nullptr);
    }

    void aRunningPlanGoesOnAndCanBeCancelled() {
        WindowDriver user;
        user.open(smallScenario());
        user.checkMove("0-4000", 2);
        user.click("next");
        user.click("pause");
        rewindFully(user);
        QCOMPARE(user.text("lock"), "Applying a plan");
        user.click("showReshard");
        user.click("cancel");
        VERIFY_CONTAINS(user.outcome(), "Cancelled");
        QCOMPARE(user.text("lock"), "Read-only");
        QVERIFY(!user.enabled("again"));
    }

    void timeThatWasNotRecordedIsNamedAndSkipped() {
        const TimePoint start(500'000h);
        Scrubber scrubber;
        scrubber.resize(800, 200);
        scrubber.setReading({{start, start + 100min},
                             {.spans = {{start, start + 10min}, {start + 90min, start + 100min}},
                              .moments = {start, start + 10min, start + 90min, start + 100min}}});
        scrubber.show();
        const QPoint inGap(static_cast<int>(scrubber.xOf(start + 30min)), 50);
        std::optional<TimePoint> reached;
        connect(&scrubber, &Scrubber::scrubbed, this, [&](TimePoint time) { reached = time; });
        QTest::mouseClick(&scrubber, Qt::LeftButton, {}, inGap);
        QVERIFY(reached == start + 10min);
        QTest::keyClick(&scrubber, Qt::Key_Right);
        QVERIFY(reached == start + 90min);
        QMouseEvent hover(QEvent::MouseMove, inGap, inGap, Qt::NoButton, {}, {});
        QCoreApplication::sendEvent(&scrubber, &hover);
        QCOMPARE(scrubber.readout(), "Nothing was recorded from " + briefMomentText(start + 10min) + " to " +
                                         briefMomentText(start + 90min));
    }

    void aMarkedRangeIsSavedAndCompared() {
        const Scratch scratch;
        WindowDriver user;
        user.open(smallScenario());
        moveSlots(user);
        Scrubber& scrubber = openHistory(user);
        QTRY_COMPARE(user.text("changes"), "100 slots moved");
        user.click("Slots moved");
        VERIFY_CONTAINS(user.rows("Slots moved"), "Shard 1|Shard 2|100|");

        QTest::keyClick(&scrubber, Qt::Key_Home);
        QTest::keyClick(&scrubber, Qt::Key_Right);
        QTest::keyClick(&scrubber, Qt::Key_Right, Qt::ShiftModifier | Qt::ControlModifier);
        const TimeRange marked = scrubber.range();
        user.click("saveRange");
        user.chooseFile(scratch.path("range.json"));
        VERIFY_CONTAINS(user.text("notice"), "with aliases");
        const Observation saved = loadSnapshot(scratch.path("range.json")).value();
        QVERIFY(std::chrono::abs(saved.state->time - marked.to) < 1ms);
        QVERIFY(saved.timeline.frames().front()->time >= marked.from);

        chooseSide(user, "compareTo", "File…");
        user.chooseFile(scratch.path("range.json"));
        QTRY_COMPARE(user.text("changes"), "The same nodes, roles and slot map");
        VERIFY_CONTAINS(user.text("comparedTo"), "range.json");
        chooseSide(user, "compareTo", "File…");
        user.chooseFile(scratch.write("junk.json", "{"));
        VERIFY_CONTAINS(user.text("compareProblem"), "junk.json");
        QVERIFY(user.shown("growthMap") == nullptr);
    }

    void growthDivergesFromZeroInRealUnits() {
        applyScheme(Scheme::Light);
        std::vector<double> change(kSlotCount);
        change[1] = 1024;
        change[2] = -1024;
        change[3] = std::nan("");
        GrowthMap map;
        const std::unique_ptr<QWidget> legend(map.legend());
        map.setGrowth(std::make_shared<ClusterState>(VirtualCluster().state({.slots = {}})),
                      {SlotMetric::Basis::Measured, SlotMetric::Unit::Bytes, change});
        const QImage& cells = map.picture().cells;
        QCOMPARE(cells.pixel(0, 0), changeColor(0));
        QCOMPARE(cells.pixel(1, 0), changeColor(1.0 / 3));
        QCOMPARE(cells.pixel(2, 0), changeColor(-1.0 / 3));
        QCOMPARE(qAlpha(cells.pixel(3, 0)), 0);
        QCOMPARE(legend->findChild<QLabel*>("steepestFall")->text(), "−3.00 KiB");
        QCOMPARE(legend->findChild<QLabel*>("steepestRise")->text(), "+3.00 KiB a slot");
    }
};

SLOTSCOPE_SUITE(HistoryViewTest)
#include "history_view_test.moc"
