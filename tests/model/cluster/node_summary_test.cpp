#include "cluster/node_summary.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

using namespace slotscope;

class NodeSummaryTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void reachPutsTheWorstNewsFirst() {
        MadeState made(4, false);
        made.nodes[1].suspected = true;
        made.nodes[2].failed = true;
        made.nodes[3].failed = true;
        made.info[3].clear();
        ClusterState state = made.build();
        const auto reach = [&](int index) { return reachOf(state, *state.topology->find(idOf(index))); };
        QCOMPARE(reach(0).text, "up");
        QVERIFY(!reach(0).trouble && reach(1).trouble);
        QCOMPARE(reach(1).text, "suspected");
        QCOMPARE(reach(2).text, "marked failed");
        QCOMPARE(reach(3).text, "down");
        state.statuses[state.topology->indexOf(idOf(3))].lastSeen = state.time - 12s;
        QCOMPARE(reach(3).text, "down for " + formatDuration(12s));
    }

    void aFailingSaveOutranksOneInProgress() {
        const auto remark = [](const std::string& info) {
            return persistenceOf({.reach = NodeStatus::Reach::Up, .lastInfo = std::make_shared<Info>(info)});
        };
        const std::string saving = "aof_enabled:0\r\nrdb_bgsave_in_progress:1\r\n";
        QCOMPARE(remark("aof_enabled:1\r\n").text, "AOF");
        QCOMPARE(remark(saving).text, "saving");
        QCOMPARE(remark(saving + "rdb_last_bgsave_status:err\r\n").text, "RDB failing");
        QVERIFY(remark(saving + "aof_last_write_status:err\r\n").trouble);
        QCOMPARE(persistenceOf({}).text, formatCount(std::nullopt));
    }
};

SLOTSCOPE_SUITE(NodeSummaryTest)
#include "node_summary_test.moc"
