#include "plan/preview.h"
#include "plan/rebalance_planner.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

#include <random>

namespace slotscope {

using namespace std::string_literals;

class RebalanceTest : public QObject {
    Q_OBJECT

    static MadeState withMemory(int shards, std::vector<double> bytes) {
        MadeState made(shards, false);
        made.slots.memory = {SlotMetric::Basis::Measured, SlotMetric::Unit::Bytes, std::move(bytes)};
        return made;
    }

    static double mean(const ClusterState& state) {
        return state.slots.memory.sum(SlotSet::all()).value() / static_cast<double>(state.nodes().size());
    }

    static double fullestOverMean(const ClusterState& state) {
        double fullest = 0;
        for (const Node& node : state.nodes()) {
            fullest = std::max(fullest, state.slots.memory.sum(node.slots).value());
        }
        return fullest / mean(state);
    }

    /// The least that must move to bring every shard to the mean.
    static double surplus(const ClusterState& state) {
        double bytes = 0;
        for (const Node& node : state.nodes()) {
            bytes += std::max(0.0, state.slots.memory.sum(node.slots).value() - mean(state));
        }
        return bytes;
    }

private Q_SLOTS:
    void evensOutAnySkewMovingLittleMoreThanItMust() {
        QVERIFY(rc::check([] {
            std::mt19937 random(*rc::gen::arbitrary<unsigned>());
            const int shards = *rc::gen::element(2, 3, 5, 12, 60);
            std::vector<double> bytes(kSlotCount);
            std::ranges::generate(bytes, [&] { return 8000 + random() % 4000; });
            const double share = 1e4 * kSlotCount / shards;
            for (int tags = *rc::gen::inRange(0, 12); tags > 0; --tags) {
                bytes[random() % (kSlotCount / 2)] +=
                    share * (0.02 + static_cast<double>(random() % 30) / 100);
            }
            MadeState made = withMemory(shards, bytes);
            for (int empty = *rc::gen::inRange(0, 3); empty > 0; --empty) {
                made.add();
            }
            const ClusterState state = made.build();
            const Plan plan = planRebalance(state, BalanceBy::Memory).value();
            const ClusterState after = *previewPlan(plan, state).after;
            RC_ASSERT(fullestOverMean(after) <= 1.05);
            RC_ASSERT(state.slots.memory.sum(plan.slots()).value() <= 1.2 * surplus(state));
            RC_ASSERT(planRebalance(after, BalanceBy::Memory)->steps.empty());
        }));
    }

    void sharesOutDataThatIsAllInAFewTags() {
        std::vector<double> bytes(kSlotCount);
        for (int tag = 0; tag < 12; ++tag) {
            bytes[tag * 400] = 1e6 * (10 + tag);
        }
        const ClusterState state = withMemory(3, bytes).build();
        const Plan plan = planRebalance(state, BalanceBy::Memory).value();
        QVERIFY(fullestOverMean(*previewPlan(plan, state).after) <= 1.05);
        QVERIFY(state.slots.memory.sum(plan.slots()) <= 1.2 * surplus(state));
    }

    void bySlotsIsEvenToOneSlotInWholeRanges() {
        for (const int shards : {3, 7, 496}) {
            MadeState made(shards, false);
            for (int empty = 0; empty < 4; ++empty) {
                made.add();
            }
            const Plan plan = planRebalance(made.build(), BalanceBy::Slots).value();
            const auto [fewest, most] =
                std::ranges::minmax(previewPlan(plan, made.build()).shards, {},
                                    [](const ShardChange& c) { return c.after.slots; });
            QVERIFY2(most.after.slots - fewest.after.slots <= 1,
                     qPrintable(
                         QString("%1: %2 to %3").arg(shards).arg(fewest.after.slots).arg(most.after.slots)));
            QVERIFY(std::ssize(plan.slots().ranges()) <= shards);
        }
    }

    void anEmptyClusterIsSharedOutBySlots() {
        MadeState made = withMemory(3, std::vector<double>(kSlotCount));
        made.add();
        QCOMPARE(planRebalance(made.build(), BalanceBy::Memory)->slots().size(), kSlotCount / 4);
    }

    void withinFivePercentNothingMoves() {
        std::vector<double> bytes(kSlotCount, 100);
        bytes[0] += 100 * kSlotCount / 3.0 * 0.07;
        QVERIFY(planRebalance(withMemory(3, bytes).build(), BalanceBy::Memory)->steps.empty());
        bytes[1] += 100 * kSlotCount / 3.0 * 0.02;
        QVERIFY(!planRebalance(withMemory(3, bytes).build(), BalanceBy::Memory)->steps.empty());
    }

    void aSlotTooHeavyIsNamedAndStays() {
        std::vector<double> bytes(kSlotCount, 100);
        bytes[42] = 100.0 * kSlotCount;
        const ClusterState state = withMemory(3, bytes).build();
        const Plan plan = planRebalance(state, BalanceBy::Memory).value();
        VERIFY_CONTAINS(plan.notes.at(0), "Slot 42 alone");
        QVERIFY(!plan.slots().contains(42));
        QVERIFY(planRebalance(*previewPlan(plan, state).after, BalanceBy::Memory)->steps.empty());
    }

    void byLoadMovesTheHotSlotsAndNotTheLargeOnes() {
        MadeState made = withMemory(3, std::vector<double>(kSlotCount, 1e5));
        std::vector<double> traffic(kSlotCount, 1);
        traffic[100] = traffic[2000] = traffic[4000] = 5000;
        made.slots.traffic = {SlotMetric::Basis::Measured, SlotMetric::Unit::BytesPerSecond, traffic};
        QVERIFY(planRebalance(made.build(), BalanceBy::Load)->slots().size() <= 5);
        made.slots.traffic = SlotMetric::unavailable("Take a sample.");
        VERIFY_CONTAINS(errorOf(planRebalance(made.build(), BalanceBy::Load)), "Take a sample.");
    }

    void respectsMaxmemoryAndSparesHugeKeys() {
        MadeState made = withMemory(3, std::vector<double>(kSlotCount, 1e4));
        made.add();
        made.info[3]["maxmemory"] = "20000000";
        made.slots.withHugeKeys = SlotSet(0, 9);
        const Plan plan = planRebalance(made.build(), BalanceBy::Memory).value();
        QVERIFY(plan.slots().size() > 1000 && plan.slots().size() * 1e4 <= 17e6);
        QVERIFY((plan.slots() & made.slots.withHugeKeys).empty());
        VERIFY_CONTAINS(plan.notes.at(0), "no memory for its fair share");
    }

    void aDrainMovesAllOfOneShardAndNothingElse() {
        std::vector<double> bytes(kSlotCount, 1e4);
        bytes[5] = 1e7;
        MadeState made = withMemory(4, bytes);
        const Plan plan = planDrain(made.build(), idOf(0)).value();
        QCOMPARE(plan.slots(), made.nodes[0].slots);
        const Preview preview = previewPlan(plan, made.build());
        QVERIFY(fullestOverMean(*preview.after) <= 1.02 * 4 / 3);
        VERIFY_CONTAINS(preview.notes.at(0), "1 full sync");
        made.info[1]["maxmemory"] = made.info[2]["maxmemory"] = made.info[3]["maxmemory"] = "10000000";
        VERIFY_CONTAINS(errorOf(planDrain(made.build(), idOf(0))), "no room");
    }
};

SLOTSCOPE_SUITE(RebalanceTest)

} // namespace slotscope

#include "rebalance_test.moc"
