#include "cluster/placement.h"
#include "plan/failover_planner.h"
#include "plan/loss.h"
#include "plan/membership_planner.h"
#include "plan/placement_planner.h"
#include "plan/plan_checks.h"
#include "plan/preview.h"
#include "plan/provider.h"
#include "plan/replica_choice.h"
#include "store/plan_file.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class MembershipTest : public QObject {
    Q_OBJECT

    MadeState m_made;

    Checks check(const Plan& plan, const ApplyOptions& options = {}) const {
        return checkPlan(plan, m_made.build(), {}, options);
    }

private Q_SLOTS:
    void init() { m_made = MadeState(); }

    void ranksReplicasByLinkThenOffsetThenHost() {
        for (int more = 0; more < 3; ++more) {
            m_made.add(idOf(0));
        }
        m_made.nodes[3].address = {m_made.nodes[0].address.host, 7001};
        m_made.info[6]["master_link_status"] = "down";
        for (const int fresh : {3, 6, 8}) {
            m_made.info[fresh]["slave_repl_offset"] = "9000000";
        }
        const ClusterState state = m_made.build();
        const auto ranked = rankReplicas(state, *state.topology->find(idOf(0)));
        std::vector<NodeId> order;
        std::ranges::transform(ranked, std::back_inserter(order),
                               [](const RankedReplica& replica) { return replica.node->id; });
        QCOMPARE(order, (std::vector{idOf(8), idOf(3), idOf(7), idOf(6)}));
        QCOMPARE(ranked[0].reason, "in sync, on another host"s);
        QVERIFY(!ranked[3].usable);
    }

    void aWeakerReplicaNeedsAccepting() {
        const Plan plan = planFailover(m_made.build(), idOf(3)).value();
        for (const auto& [field, value] :
             {std::pair{"redis_version", "6.2.6"}, {"maxmemory", "5000000"}, {"aof_enabled", "0"}}) {
            m_made = MadeState();
            m_made.info[0]["aof_enabled"] = m_made.info[3]["aof_enabled"] = "1";
            m_made.info[3][field] = value;
            QCOMPARE(namesOf(check(plan)), "weaker-replica"s);
            QVERIFY(allPass(check(plan, {.accepted = {"weaker-replica"}})));
        }
    }

    void withThePrimaryDownOnlyAnExplicitChoiceGoesAhead() {
        using Mode = FailoverStep::Mode;
        m_made.info[0].clear();
        const auto checksFor = [&](Mode mode) {
            return check(planFailover(m_made.build(), idOf(3), mode).value());
        };
        QCOMPARE(namesOf(checksFor(Mode::Planned)), "nodes-up"s);
        QCOMPARE(namesOf(checksFor(Mode::Force)), ""s);
        QCOMPARE(namesOf(checksFor(Mode::Force), Check::Verdict::Warning), "data-loss"s);
        m_made.info[1].clear();
        QCOMPARE(namesOf(checksFor(Mode::Force)), "quorum"s);
        QCOMPARE(namesOf(checksFor(Mode::Takeover)), ""s);
        m_made.info[3]["master_link_down_since_seconds"] = "-1";
        m_made.info[3]["db0"] = "keys=0";
        QCOMPARE(namesOf(checksFor(Mode::Takeover)), "data-loss"s);
    }

    void theLastCopyOfAShardIsNeitherDroppedNorCalledSafeToStop() {
        m_made.info[0].clear();
        const ClusterState state = m_made.build();
        QCOMPARE(namesOf(check(planReplicate(state, idOf(3), idOf(1)).value())), "data-loss"s);
        VERIFY_CONTAINS(namesOf(check(planRemoval(state, idOf(3)).value())), "data-loss");
        QCOMPARE(lossOf(state, {state.topology->find(idOf(3))}).slotsStranded, 5461);
        VERIFY_CONTAINS(planPlacement(state).notes.at(0), "the primary is down");

        m_made = MadeState();
        m_made.add().markers = {{5, Marker::Direction::Importing, idOf(0)}};
        const ClusterState importing = m_made.build();
        QVERIFY(!lossOf(importing, {importing.topology->find(idOf(6))}).harmless());
    }

    void plansGoStaleWhenThePrimaryReturnsOrChanges() {
        const Plan shrink = planShardRemoval(m_made.build(), idOf(0)).value();
        const auto alive = std::exchange(m_made.info[0], {});
        const Plan forced = planFailover(m_made.build(), idOf(3), FailoverStep::Mode::Force).value();
        m_made.info[0] = alive;
        QCOMPARE(namesOf(check(forced)), "plan-fits"s);
        const ClusterState failedOver = *previewPlan(forced, m_made.build()).after;
        QCOMPARE(namesOf(checkPlan(shrink, failedOver, {}, {})), "plan-fits"s);
    }

    void newShardsKeepTheirReplicasOnOtherHosts() {
        QVERIFY(rc::check([] {
            const int hosts = *rc::gen::inRange(2, 6);
            Growth growth{.replicasEach = 1};
            for (int index = 2 * hosts * *rc::gen::inRange(1, 4); index > 0; --index) {
                growth.nodes.push_back(
                    {{idOf(100 + index), {fmt::format("198.51.100.{}", index % hosts), 7000 + index}}});
            }
            const ClusterState state = MadeState().build();
            const Plan plan = planGrowth(state, growth).value();
            for (const ReplicateStep& step : plan.stepsOf<ReplicateStep>()) {
                RC_ASSERT(step.node.address.host != step.shard.primary.address.host);
            }
            RC_ASSERT(previewPlan(plan, state).shards.size() == 3 + growth.nodes.size() / 2);
        }));
    }

    void removalRehomesReplicasOrTakesThemOutFirst() {
        VERIFY_CONTAINS(errorOf(planRemoval(m_made.build(), idOf(0))), "drain it first");
        const Plan whole = planShardRemoval(m_made.build(), idOf(0)).value();
        QCOMPARE(std::get<ForgetStep>(whole.steps.front()).node.id, idOf(3));
        QCOMPARE(std::get<ForgetStep>(whole.steps.back()).node.id, idOf(0));
        QCOMPARE(namesOf(check(whole)), ""s);
        const Preview preview = previewPlan(whole, m_made.build());
        QVERIFY(preview.shards[0].removed && preview.after->nodes().size() == 4 && preview.notes.size() == 1);

        m_made.add();
        m_made.nodes[5].primaryId = idOf(6);
        const Plan rehoming = planRemoval(m_made.build(), idOf(6)).value();
        QCOMPARE(std::get<ReplicateStep>(rehoming.steps.front()).shard.primary.id, idOf(2));
        m_made.info[4].clear();
        QCOMPARE(namesOf(check(rehoming)), "all-forget"s);
    }

    void placementSwapsReplicasThatShareTheirPrimarysHost() {
        QVERIFY(planPlacement(m_made.build()).steps.empty());
        for (int shard = 0; shard < 3; ++shard) {
            m_made.nodes[3 + shard].address = {m_made.nodes[shard].address.host, 7001};
        }
        const ClusterState after = *previewPlan(planPlacement(m_made.build()), m_made.build()).after;
        for (const Shard& shard : after.shards) {
            QCOMPARE(separation(after, after.primaryOf(shard), after.nodes()[shard.replicas.at(0)]), 1);
        }
        VERIFY_CONTAINS(planPlacement(MadeState(3, false).build()).notes.at(0), "No node can be spared");
    }

    void labelsDecideWhatAnEvacuationCovers() {
        ClusterState state = m_made.build();
        state.origin.labels = std::make_shared<Labels>(
            Labels{{idOf(0), {"Metal-1", "a"}}, {idOf(1), {"metal-2", "a"}}, {idOf(4), {"metal-2", "a"}}});
        QCOMPARE(planEvacuation(state, "metal-1")->stepsOf<FailoverStep>().at(0).replica.id, idOf(3));
        VERIFY_CONTAINS(errorOf(planEvacuation(state, "metal-2")), "has nowhere to go");
        VERIFY_CONTAINS(errorOf(planEvacuation(state, "nowhere")), "No node is on");

        const auto losses = lossByPlace(state).value();
        QVERIFY(losses[0].name == "a" && !losses[0].loss.majorityRemains() &&
                losses[0].loss.slotsStranded == 10922);
        QVERIFY(losses[1].name == "metal-2" && losses[1].loss.slotsStranded == 5461 &&
                losses[1].loss.keys == 1000);
        QVERIFY(losses.back().loss.harmless());
    }

    void everyKindOfStepIsStoredWhole() {
        const ClusterState state = m_made.build();
        const Plan evacuation = planEvacuation(state, "192.0.2.1").value();
        const Growth growth{{{{idOf(9), {"::1", 7000}}}}, idOf(1)};
        const Scratch scratch;
        for (const Plan& plan :
             {evacuation, planRestore(*previewPlan(evacuation, state).after, evacuation).value(),
              planGrowth(state, growth).value(), planShardRemoval(state, idOf(0)).value(),
              planFailover(state, idOf(3), FailoverStep::Mode::Takeover).value()}) {
            QVERIFY(!plan.steps.empty());
            VERIFY_OK(savePlan(plan, scratch.path("plan")));
            QCOMPARE(loadPlan(scratch.path("plan")).value(), plan);
        }
    }

    void aManagedServiceGetsItsOwnCommand() {
        const Plan failover = planFailover(m_made.build(), idOf(4)).value();
        const Plan shrink = planShardRemoval(m_made.build(), idOf(1)).value();
        m_made.info[0]["os"] = "Amazon ElastiCache";
        QCOMPARE(
            check(failover).back().command,
            "aws elasticache test-failover --replication-group-id YOUR_CLUSTER --node-group-id YOUR_SHARD"s);
        m_made.nodes[1].hostname = "orders-0002-001.orders.ab12cd.use1.cache.amazonaws.com";
        QCOMPARE(check(shrink).back().command,
                 "aws elasticache modify-replication-group-shard-configuration --replication-group-id orders "
                 "--node-group-count 2 --node-groups-to-remove 0002 --apply-immediately"s);
        m_made.info[0]["os"] = "Amazon MemoryDB";
        m_made.nodes[1].hostname = "it's;$(x)-0002-001.example";
        QCOMPARE(check(failover).back().command,
                 "aws memorydb failover-shard --cluster-name 'it'\\''s;$(x)' --shard-name 0002"s);
        VERIFY_CONTAINS(providerGrowthAdvice(m_made.build(), 0)->command,
                        "--replica-configuration ReplicaCount=2");
    }
};

SLOTSCOPE_SUITE(MembershipTest)

} // namespace slotscope

#include "membership_test.moc"
