#include "series/comparison.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class ComparisonTest : public QObject {
    Q_OBJECT

    static void failOver(MadeState& made, int primary, int replica) {
        made.nodes[replica].role = Role::Primary;
        made.nodes[replica].primaryId.clear();
        made.nodes[replica].slots = std::exchange(made.nodes[primary].slots, {});
    }

    static void give(MadeState& made, const SlotSet& slots, int target) {
        for (Node& node : made.nodes) {
            node.slots = node.id == idOf(target) ? node.slots | slots : node.slots - slots;
        }
    }

private Q_SLOTS:
    void aFailoverMovesNoSlot() {
        MadeState made;
        const ClusterState before = made.build();
        failOver(made, 0, 3);
        made.nodes[0].failed = true;
        QCOMPARE(compare(before, made.build()).summary(), "1 node changed role, 1 node went down"s);
        made.nodes[0].role = Role::Replica;
        made.nodes[0].primaryId = idOf(3);
        QCOMPARE(compare(before, made.build()).summary(), "2 nodes changed role, 1 node went down"s);
    }

    void movedSlotsAreThoseThatWereGivenAway() {
        const ClusterState before = MadeState().build();
        QVERIFY(rc::check([&] {
            const Slot first = *rc::gen::resize(100, rc::gen::inRange(0, kSlotCount));
            const SlotSet slots(first, *rc::gen::resize(100, rc::gen::inRange(first, kSlotCount)));
            const int target = *rc::gen::resize(100, rc::gen::inRange(0, 3));
            MadeState made;
            const SlotSet expected = slots - made.nodes[target].slots;
            give(made, slots, target);
            if (*rc::gen::arbitrary<bool>()) {
                failOver(made, target, target + 3);
            }
            RC_ASSERT(compare(before, made.build()).movedSlots == expected);
        }));
    }

    void nodesComeAndGo() {
        MadeState made;
        const ClusterState before = made.build();
        made.add();
        give(made, {0, 9}, 6);
        made.nodes.erase(made.nodes.begin() + 5);
        const Comparison comparison = compare(before, made.build());
        QCOMPARE(comparison.summary(), "10 slots moved, 1 node joined, 1 node left"s);
        QVERIFY(comparison.addedNodes == std::vector{idOf(6)} &&
                comparison.removedNodes == std::vector{idOf(5)});
        VERIFY_CONTAINS(compare(before, {}).summary(), "different clusters");
    }

    void growthIsSignedAndUnknownWhereASideIs() {
        MadeState made;
        const ClusterState before = made.build();
        std::vector<double> memory(kSlotCount, 100);
        memory[1] = 40;
        memory[2] = std::nan("");
        made.slots.memory = {SlotMetric::Basis::Estimated, SlotMetric::Unit::Bytes, memory};
        QVERIFY(!compare(before, made.build()).memoryGrowth.available());
        made.slots.sample = std::make_shared<KeySample>(KeySample{.coverage = 1});
        made.info[0]["db0"] = "keys=1500";
        made.info[1].clear();
        const Comparison comparison = compare(before, made.build());
        QCOMPARE(formatChange(comparison.memoryGrowth, comparison.memoryGrowth.at(1)), "≈ −60 B"s);
        QVERIFY(!comparison.memoryGrowth.at(2) && !comparison.trafficGrowth.available());
        QCOMPARE(comparison.slots.rows.size(), 1U);
        QCOMPARE(comparison.shards.rows[1].cells[4].text, "+500"s);
        QVERIFY(!comparison.shards.rows[0].cells[4].value && !comparison.shards.rows[2].cells[4].value);
    }
};

SLOTSCOPE_SUITE(ComparisonTest)

} // namespace slotscope

#include "comparison_test.moc"
