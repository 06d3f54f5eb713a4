#include "plan/failover_planner.h"
#include "plan/move_planner.h"
#include "plan/plan_checks.h"
#include "plan/preview.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class PlanChecksTest : public QObject {
    Q_OBJECT

    MadeState m_made;

    Plan move() const { return planMove(m_made.build(), {0, 99}, idOf(1)).value(); }
    Checks check(const Plan& plan, const ApplyOptions& options = {}) const {
        return checkPlan(plan, m_made.build(), {}, options);
    }

private Q_SLOTS:
    void init() { m_made = MadeState(); }

    void aMoveTakesEachSlotFromItsOwner() {
        const Plan plan = planMove(m_made.build(), {5000, 11000}, idOf(1)).value();
        QCOMPARE(plan.slots().toString(), "5000-5460,10922-11000"s);
        const Preview preview = previewPlan(plan, m_made.build());
        QCOMPARE(preview.shards[1].after.slots, 6001);
        QCOMPARE(preview.shards[0].after.memory, Figure(1'000'000 - 461 * 100));
        QCOMPARE(preview.after->topology->ownerOf(11000)->id, idOf(1));
        VERIFY_CONTAINS(errorOf(planMove(m_made.build(), {0, 1}, idOf(4))), "not a primary");
    }

    void aMoveStillFitsAfterAFailoverAndHalfDone() {
        const Plan plan = move();
        m_made.nodes[3].role = Role::Primary;
        m_made.nodes[3].configEpoch = 9;
        m_made.nodes[3].slots = std::exchange(m_made.nodes[0].slots, {}) - SlotSet(0, 9);
        m_made.info[0].clear();
        m_made.nodes[1].slots.add({0, 9});
        m_made.nodes[1].markers = {{10, Marker::Direction::Importing, idOf(0)}};
        QCOMPARE(namesOf(check(plan)), ""s);
        QCOMPARE(namesOf(check(plan), Check::Verdict::Warning), "nodes-up"s);
    }

    void aStalePlanIsRefusedWithTheDifference() {
        const Plan plan = move();
        m_made.nodes[2].slots.add({3, 4});
        QCOMPARE(namesOf(check(plan)), "plan-fits"s);
        VERIFY_CONTAINS(check(plan)[0].reason, "2 slots (3-4)");
    }

    void anotherMoveOrADownEndStopsIt() {
        const Plan plan = move();
        m_made.nodes[2].markers = {{5, Marker::Direction::Importing, idOf(0)}};
        m_made.info[1].clear();
        QCOMPARE(namesOf(check(plan)), "nodes-up,no-other-move"s);
    }

    void theTargetNeedsHeadroom() {
        m_made.info[1]["maxmemory"] = "1130000";
        QCOMPARE(namesOf(check(move())), ""s);
        m_made.info[1]["maxmemory"] = "1120000";
        QCOMPARE(namesOf(check(move())), "target-room"s);
        QVERIFY(allPass(check(move(), {.accepted = {"target-room"}})));
        QVERIFY(!validateAccepted({"plan-fits"}));
    }

    void aFailoverNeedsAReadyReplicaAndAMajority() {
        const Plan plan = planFailover(m_made.build(), idOf(3)).value();
        QCOMPARE(namesOf(check(plan)), ""s);
        QCOMPARE(previewPlan(plan, m_made.build()).shards[0].after.primary.id, idOf(3));
        m_made.info[3]["master_link_status"] = "down";
        m_made.info[3]["maxmemory"] = "900000";
        m_made.info[1].clear();
        m_made.info[2].clear();
        m_made.nodes[0].markers = {{5, Marker::Direction::Migrating, idOf(1)}};
        QCOMPARE(namesOf(check(plan)), "no-other-move,quorum,replica-ready,replica-room"s);
        VERIFY_CONTAINS(errorOf(planFailover(m_made.build(), idOf(0))), "not a replica");
    }
};

SLOTSCOPE_SUITE(PlanChecksTest)

} // namespace slotscope

#include "plan_checks_test.moc"
