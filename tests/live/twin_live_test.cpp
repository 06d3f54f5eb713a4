#include "app/session/session.h"
#include "plan/rebalance_planner.h"
#include "sim/twin.h"
#include "tests/support/live_cluster.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

class TwinLiveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlanLeavesTheTwinAsItLeavesTheOriginal_data() { addServerRows(); }
    void aPlanLeavesTheTwinAsItLeavesTheOriginal() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        cluster.fill(150'000, 200);
        cluster.fill(2000, 8000, "{b}");
        const auto session = Session::open(LiveTarget{{cluster[0].address()}}).value();
        const StatePtr before =
            session->measure(session->inspect().value(), {.survey = MeasureOrder::Survey::Full});
        const Plan plan = planRebalance(*before, BalanceBy::Memory).value();
        QVERIFY(plan.slots().size() > 1000);

        const VirtualCluster twin(twinOf(*before).value());
        const Outcome rehearsed = twin.apply(plan);
        const Outcome real = session->apply(plan, {}, {}, {});
        QCOMPARE(failureOf(rehearsed) + failureOf(real), std::string());
        const ClusterState foreseen = twin.state();
        const StatePtr after = session->inspect().value();
        double worst = 0;
        for (const Node& node : after->nodes()) {
            QCOMPARE(foreseen.topology->find(node.id)->slots.toString(), node.slots.toString());
            const Info& is = *after->statusOf(node.id).info();
            const Info& foretold = *foreseen.statusOf(node.id).info();
            QCOMPARE(foretold.keys(), is.keys());
            worst = std::max(worst, std::abs(*foretold.usedMemory() / *is.usedMemory() - 1));
        }
        qInfo("memory off by up to %.1f%%; %.2f s rehearsed, %.2f s real", 100 * worst,
              toSeconds(rehearsed.elapsed), toSeconds(real.elapsed));
        QVERIFY(worst < 0.1);
    }
};

SLOTSCOPE_SUITE(TwinLiveTest)

} // namespace slotscope

#include "twin_live_test.moc"
