#include "cluster/figures.h"
#include "store/plan_file.h"
#include "tests/support/clinic.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class LiveRehearsalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRehearsalEndsAsTheRealRunDoes_data() { addServerRows(); }
    void aRehearsalEndsAsTheRealRunDoes() {
        FETCH_SERVER()
        LiveCluster cluster(build);
        cluster.fill(150'000, 400);
        cluster.fill(30'000, 1000, "{b}");
        cluster.waitUntilSettled();
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        // Planned on the twin, to show that it has the original's ids and sizes.
        VERIFY_RUNS(cli({"plan", "rebalance", "twin:" + cluster.target(), "-o", path}));
        const Plan plan = loadPlan(path).value();
        QVERIFY(plan.slots().size() > 1000);

        const auto session = Session::open(parseTarget(cluster.target()).value()).value();
        const Topology before = *session->inspect().value()->topology;

        const Rehearsal rehearsal = session->rehearse(plan, {}, {}).value();
        QVERIFY2(rehearsal.outcome.kind == Outcome::Kind::Done, rehearsal.summary.c_str());
        QVERIFY(*session->inspect().value()->topology == before);

        const Outcome outcome = session->apply(plan, {}, {}, {});
        QVERIFY2(outcome.kind == Outcome::Kind::Done, outcome.message.c_str());
        cluster.waitUntilSettled();
        double furthest = 0;
        const auto memoryAgrees = [&] {
            const StatePtr real = session->inspect().value();
            furthest = 0;
            for (const Shard& shard : real->shards) {
                const double ratio =
                    *rehearsal.after->statusOf(real->primaryOf(shard).id).figure("used_memory") /
                    *shardFigures(*real, shard).memory;
                furthest = std::max(furthest, std::abs(ratio - 1));
            }
            return furthest <= 0.1;
        };
        // After an atomic move, the source frees its copy in the background.
        const bool agreed = QTest::qWaitFor(memoryAgrees, 30'000);
        const StatePtr real = session->inspect().value();
        for (const Node& node : real->nodes()) {
            QCOMPARE(rehearsal.after->topology->find(node.id)->slots.toString(), node.slots.toString());
        }
        qInfo("memory is at most %.1f%% off; rehearsed in %.2f s, ran in %.2f s", furthest * 100,
              toSeconds(rehearsal.outcome.elapsed), toSeconds(outcome.elapsed));
        QVERIFY(agreed);
    }

    void aPlanThatAddsNodesIsRehearsedWithoutThem() {
        LiveCluster cluster(ServerBuild::debian());
        LiveServer& spare = cluster.addSpare();
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        VERIFY_RUNS(cli({"plan", "add-node", cluster.target(), spare.address().toString(), "-o", path}));
        VERIFY_EXITS(cli({"rehearse", cluster.target(), path}), 0, spare.address().toString());
        QCOMPARE(cluster.topology().nodes().size(), 6U);

        VERIFY_RUNS(cli({"snapshot", cluster.target(), "-o", scratch.path("snapshot.json")}));
        VERIFY_EXITS(cli({"rehearse", scratch.path("snapshot.json"), path}), 0, "finished and was verified");
        VERIFY_EXITS(cli({"status", "twin+x:" + cluster.target()}), 2, "twin+N:TARGET");
    }
};

SLOTSCOPE_SUITE(LiveRehearsalTest)

} // namespace slotscope

#include "rehearsal_test.moc"
