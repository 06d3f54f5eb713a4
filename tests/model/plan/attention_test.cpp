#include "plan/attention.h"
#include "plan/move_planner.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

using namespace slotscope;

class AttentionTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aMoveIsOwnOnlyForThePlansSlotsAndTime() {
        const ClusterState state = MadeState().build();
        OwnMoves own;
        own.begin(planMove(state, {0, 9}, idOf(1)).value(), state);
        QVERIFY(own.explains({TimePoint(100s), {0, 4}, {5, 9}}));
        QVERIFY(!own.explains({TimePoint(100s), {0, 4}, {5, 10}}));
        own.end(TimePoint(100s));
        QVERIFY(own.explains({TimePoint(101s), {0, 9}}));
        QVERIFY(!own.explains({TimePoint(200s), {0, 9}}));
    }

    void aMoveUnderWayHoldsBackEveryOffer() {
        MadeState made;
        made.nodes[0].slots = made.nodes[0].slots - SlotSet(100, 101);
        ClusterState state = made.build();
        const Plan plan = planMove(state, {0, 9}, idOf(1)).value();
        const auto idle = attentionFor(state, {}, &plan);
        QVERIFY(idle.at(0).kind == Attention::Kind::UnfinishedPlan);
        QCOMPARE(idle.at(1).text, "No node owns 2 slots (100-101).");

        state.move = MoveActivity{TimePoint(100s), {20, 29}};
        const auto busy = attentionFor(state, {}, &plan);
        QVERIFY(busy.size() == 1 && busy[0].kind == Attention::Kind::ForeignMove);
    }
};

SLOTSCOPE_SUITE(AttentionTest)
#include "attention_test.moc"
