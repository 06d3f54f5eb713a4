#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "widgets/charts/slot_picker.h"
#include "widgets/theme/theme.h"

using namespace slotscope;

class SlotMapTest : public QObject {
    Q_OBJECT

    struct Shown {
        Shown() {
            map.resize(600, 512);
            map.setState(std::make_shared<ClusterState>(MadeState().build()));
            map.show();
        }

        void drag(Slot from, Slot to, Qt::KeyboardModifiers modifiers = {}) {
            QTest::mousePress(&map, Qt::LeftButton, modifiers, map.cellOf(from).center().toPoint());
            QTest::mouseMove(&map, map.cellOf(to).center().toPoint());
            QTest::mouseRelease(&map, Qt::LeftButton, modifiers, map.cellOf(to).center().toPoint());
        }

        Selection selection;
        SlotPicker map{selection};
    };

private Q_SLOTS:
    void theMouseSelectsRanges() {
        Shown shown;
        shown.drag(900, 300);
        shown.drag(16000, 16383, Qt::ControlModifier);
        QCOMPARE(shown.selection.slots(), SlotSet(300, 900) | SlotSet(16000, 16383));
        shown.map.zoomBy(8);
        QVERIFY(shown.map.cellOf(0).height() > 30);
        shown.drag(16380, 16380);
        QCOMPARE(shown.selection.slots(), SlotSet(16380, 16380));
    }

    void theKeyboardSelectsRanges() {
        Shown shown;
        QTest::keyClick(&shown.map, Qt::Key_Right);
        QTest::keyClick(&shown.map, Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(shown.selection.slots(), SlotSet(1, 129));
        QTest::keyClick(&shown.map, Qt::Key_Escape);
        QVERIFY(shown.selection.slots().empty());
    }

    void oneHotSlotDoesNotWashOutTheRest() {
        std::vector<double> values(kSlotCount, 10);
        values[1] = 20;
        values[2] = 1e9;
        const SlotMetric metric(SlotMetric::Basis::Measured, SlotMetric::Unit::Keys, values);
        const auto picture = SlotPicture::of(std::vector(kSlotCount, 1), &metric);
        QVERIFY(qGray(picture.cells.pixel(1, 0)) > qGray(picture.cells.pixel(0, 0)) + 30);
        QCOMPARE(picture.hot, std::vector<Slot>{2});
    }

    void unknownZeroAndOwnerlessDiffer() {
        std::vector<double> values(kSlotCount, 0);
        values[1] = NAN;
        std::vector shards(kSlotCount, 1);
        shards[2] = 0;
        const SlotMetric metric(SlotMetric::Basis::Measured, SlotMetric::Unit::Keys, values);
        const QImage cells = SlotPicture::of(shards, &metric).cells;
        QCOMPARE(cells.pixel(0, 0), heatColor(0));
        QCOMPARE(qAlpha(cells.pixel(1, 0)), 0);
        QCOMPARE(cells.pixel(2, 0), colorOf(Token::Danger).rgb());
    }
};

SLOTSCOPE_SUITE(SlotMapTest)
#include "slot_map_test.moc"
