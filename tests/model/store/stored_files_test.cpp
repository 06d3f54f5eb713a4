#include "cluster/figures.h"
#include "monitor/monitor.h"
#include "plan/failover_planner.h"
#include "plan/move_planner.h"
#include "store/plan_file.h"
#include "store/snapshot.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

#include <QStringEncoder>

namespace slotscope {

using namespace std::string_literals;

class StoredFilesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void init() { QFile::remove(m_scratch.path("a").c_str()); }

    void aSnapshotReopensWithTheSameFigures() {
        VirtualCluster cluster(loadScenario("feature-store").value());
        Observation live;
        const Monitor monitor(
            cluster.network, [&](Observation observation) { live = std::move(observation); }, 5s);
        cluster.loop.clock().advance(330s);
        cluster.simulator.kill(cluster.simulator.addresses()[5]);
        cluster.loop.clock().advance(10s);
        VERIFY_OK(saveSnapshot(live, m_scratch.path("a"), {.withKeyNames = true}));

        const auto stored = loadSnapshot(m_scratch.path("a"));
        VERIFY_OK(stored);
        QVERIFY(*stored->state->topology == *live.state->topology && !stored->state->origin.canOperate());
        QCOMPARE(clusterFigures(*stored->state).ops, clusterFigures(*live.state).ops);
        QCOMPARE(stored->state->slots.traffic.sum(SlotSet::all()),
                 live.state->slots.traffic.sum(SlotSet::all()));
        const SeriesKey key = SeriesKey::shard(2, Metric::Ops);
        QCOMPARE(stored->timeline.series(key)[1].high, live.timeline.series(key)[1].high);
        QCOMPARE(stored->timeline.events().size(), live.timeline.events().size());
        QCOMPARE(std::ranges::count(stored->timeline.events(), Event::Kind::NodeDown, &Event::kind), 1);
        VERIFY_OK(saveSnapshot(*stored, m_scratch.path("b"), {.withKeyNames = true}));
        QVERIFY(Scratch::read(m_scratch.path("a")) == Scratch::read(m_scratch.path("b")));
    }

    void releasedVersionsStillOpen() {
        const auto snapshot = loadSnapshot(SLOTSCOPE_FIXTURES_DIR "/snapshot-v1.json");
        VERIFY_OK(snapshot);
        QCOMPARE(snapshot->state->slots.keys.sum(SlotSet::all()), Figure(36'094'734));
        QCOMPARE(snapshot->timeline.frames().size(), 4U);
        QCOMPARE(loadPlan(SLOTSCOPE_FIXTURES_DIR "/plan-v1.json").value().slots(), SlotSet(0, 5460));
        QCOMPARE(loadPlan(SLOTSCOPE_FIXTURES_DIR "/evacuation-v1.json").value().evacuation->place,
                 "192.0.2.11"s);
    }

    void keyNamesBecomeAliasesUnlessAskedFor() {
        ClusterState state = MadeState().build();
        const std::string key("private\xff\0key", 12);
        state.statuses[0].slowLog =
            std::make_shared<std::vector<SlowCommand>>(2, SlowCommand{{}, 1s, "get", key});
        const auto reopened = [&](bool withKeyNames) {
            const auto saved =
                saveSnapshot({std::make_shared<ClusterState>(state)}, m_scratch.path("a"), {withKeyNames});
            return saved ? loadSnapshot(m_scratch.path("a"))->state->statuses[0].slowLog->back().key
                         : errorOf(saved);
        };
        QCOMPARE(reopened(true), key);
        QCOMPARE(reopened(false), "key-1"s);
        QVERIFY(!Scratch::read(m_scratch.path("a")).contains("private"));
    }

    void plansReopenWholeInAnyEncoding() {
        const ClusterState state = MadeState().build();
        for (const Plan& plan :
             {planMove(state, {5000, 11000}, idOf(1)).value(), planFailover(state, idOf(3)).value()}) {
            VERIFY_OK(savePlan(plan, m_scratch.path("a")));
            const QString text = QString::fromUtf8(Scratch::read(m_scratch.path("a"))).replace("\n", "\r\n");
            for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE}) {
                const QByteArray bytes =
                    QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text);
                QCOMPARE(loadPlan(m_scratch.write("b", bytes)).value(), plan);
            }
        }
    }

    void aBadFileIsRefusedByItsCause() {
        VERIFY_OK(savePlan(planMove(MadeState().build(), {0, 9}, idOf(1)).value(), m_scratch.path("a")));
        const QByteArray good = Scratch::read(m_scratch.path("a"));
        const auto errorFor = [&](const QByteArray& bytes) {
            return errorOf(loadPlan(m_scratch.write("b", bytes)));
        };
        VERIFY_CONTAINS(errorFor(good.left(200)), "damaged or cut off");
        VERIFY_CONTAINS(errorFor(""), "not a Slotscope plan");
        VERIFY_CONTAINS(errorFor(QByteArray(good).replace("\"version\": 1", "\"version\": 99")),
                        "version 99");
        VERIFY_CONTAINS(errorFor(QByteArray(good).replace("\"0-9\"", "\"0-99999\"")), "steps[0].slots");
        VERIFY_CONTAINS(errorOf(loadSnapshot(m_scratch.path("a"))), "not a Slotscope snapshot but a plan");
        VERIFY_CONTAINS(errorOf(saveSnapshot({std::make_shared<ClusterState>()}, m_scratch.path("a"))),
                        "will not replace");
        VERIFY_CONTAINS(errorOf(loadPlan(m_scratch.path("absent"))), "no such file");
        QVERIFY(QFile::resize(m_scratch.path("b").c_str(), qint64{300} << 20U));
        VERIFY_CONTAINS(errorOf(loadPlan(m_scratch.path("b"))), "256 MiB");
    }

    void aDamagedSnapshotNeverCrashes() {
        MadeState made;
        made.slots = {};
        VERIFY_OK(saveSnapshot({std::make_shared<ClusterState>(made.build())}, m_scratch.path("a")));
        const QByteArray good = Scratch::read(m_scratch.path("a"));
        QVERIFY(rc::check([&] {
            QByteArray bytes = good;
            bytes[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, good.size()))] =
                *rc::gen::elementOf("09a-\"["s);
            const auto loaded = loadSnapshot(m_scratch.write("b", bytes));
            const bool sane = loaded ? clusterFigures(*loaded->state).slots <= kSlotCount
                                     : loaded.error().kind == Error::Kind::BadInput;
            RC_ASSERT(sane);
        }));
    }
};

SLOTSCOPE_SUITE(StoredFilesTest)

} // namespace slotscope

#include "stored_files_test.moc"
