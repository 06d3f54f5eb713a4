#include "app/session/round_feed.h"
#include "app/session/state_folder.h"
#include "series/comparison.h"
#include "store/snapshot.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace slotscope {

class PastTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void aDemoHasAPastThatEndsWithIt() {
        auto session = parseTarget("demo").and_then(Session::open).value();
        const Observation now = RoundFeed(*session, 1s, Record::Yes).next();
        const auto history = session->history().value();
        QVERIFY(session->recording().state == RecordingStatus::State::On);
        const HistoryOverview overview = history->overview().value();
        QCOMPARE(overview.spans.size(), 1U);
        QVERIFY(now.state->time - overview.spans[0].from > 290s && overview.moments.size() >= 28);
        QVERIFY(history->at(now.state->time - 2min)->state->slots.keys.available());
        session.reset();
        QVERIFY(!std::filesystem::exists(history->path()) &&
                !std::filesystem::exists(stateFolder() / "history"));
    }

    void storedEventsDoNotDependOnShardNumbers() {
        const auto session = parseTarget("demo").and_then(Session::open).value();
        const Observation now = RoundFeed(*session, 1s, Record::Yes).next();
        std::string stored;
        const Observation past = session->history().value()->at(now.state->time).value();
        for (const Event& event : past.timeline.events()) {
            stored += event.text;
        }
        VERIFY_CONTAINS(stored, "192.0.2.12:6379 holds");
        QVERIFY(stored.find("Shard ") == std::string::npos);
    }

    void aSnapshotReplacesNoHistoryAndNoNodeList() {
        for (const QByteArray& content : {QByteArray("SQLite format 3\0 and so on", 26),
                                          QByteArray::fromStdString(formatNodes(MadeState().nodes))}) {
            const std::string path = m_scratch.write("precious", content);
            VERIFY_EXITS(
                cli({"snapshot",
                     m_scratch.write("list", QByteArray::fromStdString(formatNodes(MadeState().nodes))), "-o",
                     path}),
                2, "will not replace");
            QCOMPARE(Scratch::read(path), content);
        }
    }

    void anOutageIsAChange() {
        MadeState made;
        const ClusterState before = made.build();
        made.info[0].clear();
        QCOMPARE(compare(before, made.build()).summary(), std::string("1 node went down"));
        QCOMPARE(compare(made.build(), before).cameBack, std::vector{idOf(0)});
    }

    void aSnapshotTakesAMomentOrARange() {
        const std::string path = m_scratch.path("past.json");
        VERIFY_EXITS(cli({"snapshot", "demo", "--from", "3m", "--to", "1m", "-o", path, "--summary"}), 0,
                     "6 nodes in 3 shards");
        const Observation range = loadSnapshot(path).value();
        QVERIFY(range.timeline.frames().size() > 105 && range.timeline.frames().size() < 125);
        VERIFY_RUNS(cli({"snapshot", "demo", "--at", "2m", "-o", path}));
        QVERIFY(loadSnapshot(path)->state->time < currentTime() - 119s);
        VERIFY_EXITS(cli({"snapshot", "demo", "--at", "1d", "-o", path}), 2, "recording began at");
        VERIFY_EXITS(cli({"snapshot", "demo", "--at", "soon", "-o", path}), 2, "is not a time");
        VERIFY_EXITS(cli({"snapshot", path, "--at", "2m", "-o", path}), 2, "has no history");
        VERIFY_EXITS(cli({"diff", "demo", "--from-time", "4m", "--to-time", "1m"}), 0, "Growth by shard");
        VERIFY_EXITS(cli({"diff", "demo"}), 2, "--from-time");
        VERIFY_EXITS(cli({"record", path}), 2, "Only a live cluster");
    }

    void listsOfNodesAreComparedAndPasted() {
        MadeState made;
        const std::string earlier = formatNodes(made.nodes);
        made.nodes[0].slots = made.nodes[0].slots - SlotSet(0, 1999);
        made.add().slots = {0, 1999};
        const QJsonObject diff = cli({"diff", m_scratch.write("a", earlier.c_str()),
                                      m_scratch.write("b", formatNodes(made.nodes).c_str()), "--json"})
                                     .json();
        QCOMPARE(diff["moved_slots"], 2000);
        QCOMPARE(diff["added_nodes"].toArray(), QJsonArray{idOf(6).c_str()});
        QVERIFY(diff["role_changes"] == QJsonArray() && diff["removed_nodes"] == QJsonArray());
        QVERIFY(parseTarget(earlier).and_then(Session::open).value()->origin().kind ==
                Origin::Kind::NodeList);
    }
};

SLOTSCOPE_SUITE(PastTest)

} // namespace slotscope

#include "past_test.moc"
