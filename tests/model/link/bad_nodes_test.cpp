#include "cluster/figures.h"
#include "cluster/health.h"
#include "diagnose/diagnose.h"
#include "monitor/checkup.h"
#include "monitor/monitor.h"
#include "monitor/rates.h"
#include "plan/move_planner.h"
#include "plan/preview.h"
#include "plan/rebalance_planner.h"
#include "tests/model/link/meddler.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

#include <random>

namespace slotscope {

using namespace std::string_literals;

/// Nodes that refuse, hang, or answer with well-formed nonsense.
class BadNodesTest : public QObject {
    Q_OBJECT

    struct Watched : MeddledCluster {
        using MeddledCluster::MeddledCluster;
        void advance(Duration duration) { loop.clock().advance(duration); }
        void watch() {
            monitor.emplace(meddled, [this](Observation observation) { seen = std::move(observation); });
        }

        Observation seen;
        std::optional<Monitor> monitor;
    };

    /// Leaves nothing that could be believed: the wrong type, or an impossible value.
    static void spoil(const Command& command, Reply& reply, std::minstd_rand& random) {
        const std::array<const char*, 7> values{"-5", "nan", "inf", "1e400", "18446744073709551615",
                                                "",   "0x1f"};
        if (command[0] == "INFO" && random() % 4 != 0) {
            static const QRegularExpression number(R"((?<=[:=])[\d.]+(?=[,\r]))");
            const QString text = QString::fromStdString(reply.text);
            const qsizetype from = static_cast<qsizetype>(random()) % (text.size() + 1);
            reply.text =
                (text.left(from) + text.mid(from).replace(number, values.at(random() % values.size())))
                    .toStdString();
            return;
        }
        const Replies nonsense{
            Reply::number(-1),
            Reply::number(INT64_MAX),
            Reply::number(INT64_MIN),
            Reply::status("OK"),
            Reply::error("LOADING Redis is loading the dataset in memory"),
            Reply::error("BUSY Redis is busy running a script"),
            Reply::array({Reply::array({Reply::number(-7), Reply::number(INT64_MAX)}), {}}),
            Reply::array({Reply::array({Reply::number(1LL << 32U), reply})})};
        reply = nonsense.at(random() % nonsense.size());
    }

    static bool plausible(Figure figure) { return !figure || (*figure >= 0 && *figure < 1e12); }

    /// Each figure is unknown, or else right.
    static bool nothingIsFalse(const ClusterState& seen, const ClusterState& truth) {
        const Figures total = clusterFigures(seen);
        const auto right = [](Figure figure, Figure expected) { return !figure || figure == expected; };
        return right(total.keys, clusterFigures(truth).keys) && right(total.ops, 0) &&
               plausible(total.memory) && std::ranges::all_of(SlotSet::all().list(), [&](Slot slot) {
                   return right(seen.slots.keys.at(slot), truth.slots.keys.at(slot)) &&
                          plausible(seen.slots.memory.at(slot)) && plausible(seen.slots.traffic.at(slot));
               });
    }

private Q_SLOTS:
    void nonsenseGivesNoFalseNumber_data() {
        QTest::addColumn<bool>("modern");
        QTest::addColumn<QString>("victim");
        for (const char* name :
             {"INFO", "CLUSTER NODES", "CLUSTER MYID", "CLUSTER COUNTKEYSINSLOT", "MEMORY USAGE",
              "OBJECT IDLETIME", "CLUSTER GETKEYSINSLOT", "SLOWLOG GET", "CONFIG GET"}) {
            QTest::addRow("7.0 %s", name) << false << name;
        }
        for (const char* name : {"INFO", "CLUSTER SLOT-STATS", "CLUSTER MIGRATION"}) {
            QTest::addRow("8.8 %s", name) << true << name;
        }
    }
    void nonsenseGivesNoFalseNumber() {
        QFETCH(const bool, modern);
        QFETCH(const QString, victim);
        Scenario scenario = modern ? smallScenario({Product::Redis, {8, 8, 0}}) : smallScenario();
        scenario.data.keys = 17'000;
        Watched cluster(scenario);
        cluster.simulator.setWorkloadRunning(false);
        const ClusterState truth = cluster.state();
        QVERIFY(clusterFigures(truth).keys > 10'000);
        const Plan plan = planMove(truth, {0, 99}, cluster.node(1).id).value();
        std::minstd_rand random(static_cast<unsigned>(qHash(qgetenv("RC_PARAMS"))));
        int spoilt = 0;
        for (const unsigned oneIn : {1U, 3U}) {
            cluster.meddler.onReply = [&, name = victim.toStdString()](const Meddler::Sent& sent,
                                                                       Reply& reply) {
                if (commandName(sent.command) == name && random() % oneIn == 0) {
                    spoil(sent.command, reply, random);
                    ++spoilt;
                }
            };
            cluster.watch();
            cluster.advance(3500ms);
            cluster.monitor.reset();
            QVERIFY(!cluster.seen.state || nothingIsFalse(*cluster.seen.state, truth));

            Courier courier(cluster.meddled, Access::ReadOnly);
            Inspector inspector(courier);
            if (const auto state = gatherCheckup(courier, inspector)) {
                QVERIFY(nothingIsFalse(*state, truth));
                // These need only end.
                std::ignore = diagnose(*state);
                std::ignore = planRebalance(*state, BalanceBy::Memory);
                std::ignore = previewPlan(plan, *state);
                std::ignore = reviewPlan(cluster.meddled, plan, {});
            }
        }
        QVERIFY(spoilt > 0);
    }

    void anImpossibleFigureIsUnknown() {
        for (const char* value : {"-1", "nan", "inf", "1e400", "18446744073709551615", "12x", ""}) {
            const Info info(
                fmt::format("used_memory:{0}\r\n# Keyspace\r\ndb0:keys=5\r\ndb1:keys={0}\r\n", value));
            QVERIFY2(!info.usedMemory() && !info.keys(), value);
            QCOMPARE(info.databases().size(), 2U);
            const auto counters = [](int infos, std::string_view gets) {
                return fmt::format("cmdstat_info:calls={}\r\ncmdstat_get:calls={}\r\n", infos, gets);
            };
            QVERIFY2(!ratesBetween(Info(counters(1, value)), Info(counters(2, "900000")), 1s), value);
        }
        QCOMPARE(Info("master_link_down_since_seconds:-1").number("master_link_down_since_seconds"),
                 Figure(-1));
    }

    void aFloodOfErrorCodesHidesNoKeys() {
        std::string text = "# Errorstats\r\n";
        for (int code = 0; code < 100'000; ++code) {
            text += fmt::format("errorstat_{}:count=1\r\n", code);
        }
        const Info info(text + "# Keyspace\r\ndb0:keys=5\r\n");
        QCOMPARE(info.keys(), Figure(5));
        QVERIFY(info.fieldsUnder("errorstat_").size() < 20'000);
    }

    void aScanThatNeverEndsIsGivenUp() {
        Scenario scenario = smallScenario();
        scenario.data.keys = 3'000'000;
        MeddledCluster cluster(scenario);
        cluster.meddler.onReply = [](const Meddler::Sent& sent, Reply& reply) {
            if (sent.command[0] == "SCAN") {
                reply = Reply::array({Reply::bulk("17"), Reply::array({})});
            }
        };
        Courier courier(cluster.meddled, Access::ReadOnly);
        const SlotData slots =
            measureSlots(courier, cluster.state({.slots = {}}), {.survey = MeasureOrder::Survey::Full});
        VERIFY_CONTAINS(slots.sample->shortfall, "does not advance");
    }

    void aRefusedLoginIsTriedLessAndLess() {
        Scenario scenario = smallScenario();
        scenario.password = "right";
        Watched cluster(scenario);
        cluster.meddled.options.credentials.password = "right";
        cluster.watch();
        cluster.advance(3s);
        cluster.meddled.options.credentials.password = "wrong";
        for (const Address& address : cluster.meddled.seeds) {
            cluster.simulator.kill(address);
            cluster.simulator.restore(address);
        }
        cluster.advance(2min);
        VERIFY_CONTAINS(cluster.seen.state->statuses[0].problem, "refused the login");
        cluster.meddler.sent.clear();
        cluster.advance(10min);
        // Once a minute to each of the six as a node, and once as a seed.
        QVERIFY(cluster.meddler.count("AUTH") >= 60 && cluster.meddler.count("AUTH") <= 120);
        cluster.meddled.options.credentials.password = "right";
        cluster.advance(63s);
        QCOMPARE(assessHealth(*cluster.seen.state).summary(), "Healthy"s);
    }

    void aStrangerThatIsTooBusyToGiveItsIdIsAskedAgain() {
        MeddledCluster cluster;
        const NodeRef impostor{cluster.node(1).id, cluster.node(0).address};
        Courier courier(cluster.meddled, Access::Operate);
        cluster.meddler.onReply = [](const Meddler::Sent&, Reply& reply) { reply = Reply::error("LOADING"); };
        VERIFY_OK(courier.ask({impostor, {{"INFO"}}}));
        cluster.meddler.onReply = [](const Meddler::Sent&, Reply&) {};
        VERIFY_CONTAINS(errorOf(courier.ask({impostor, {{"CLUSTER", "SETSLOT", "1", "STABLE"}}})),
                        "Another node");
        QCOMPARE(cluster.meddler.count("CLUSTER SETSLOT"), 0);
    }

    void aSilentSeedIsMarkedInTimeAndDelaysNoOther_data() {
        QTest::addColumn<bool>("frozen");
        QTest::newRow("stopped") << true;
        QTest::newRow("dropping packets") << false;
    }
    void aSilentSeedIsMarkedInTimeAndDelaysNoOther() {
        QFETCH(const bool, frozen);
        Watched cluster;
        const NodeRef silent = cluster.node(0);
        const NodeRef other = cluster.node(1);
        cluster.watch();
        // Just after a poll, which is the worst moment.
        cluster.advance(3050ms);
        if (frozen) {
            cluster.simulator.freeze(silent.address);
        } else {
            VERIFY_OK(cluster.simulator.start({Drill::Kind::DropPackets, {silent.address}}));
        }
        for (int second = 1; second <= 8; ++second) {
            const TimePoint before = *cluster.seen.state->statusOf(other.id).lastSeen;
            cluster.advance(second == 1 ? 1400ms : 1s);
            const NodeStatus& status = cluster.seen.state->statusOf(other.id);
            QVERIFY(status.rates && *status.lastSeen - before > 900ms && *status.lastSeen - before < 1100ms);
            QVERIFY(!cluster.seen.state->statusOf(silent.id).problem.empty());
        }
        Courier courier(cluster.meddled, Access::ReadOnly);
        const TimePoint start = courier.now();
        QVERIFY(!Inspector(courier).look()->statusOf(silent.id).up());
        QVERIFY(courier.now() - start < cluster.meddled.options.timeout + 100ms);
    }

    void pollsShareAConnectionNeverOverlapAndAskFewForTheMap() {
        Scenario scenario = smallScenario();
        scenario.shards = 30;
        Watched cluster(scenario);
        cluster.meddled.seeds.resize(1);
        cluster.watch();
        cluster.monitor->setSlotsMeasured(false);
        cluster.advance(2500ms);
        cluster.meddler.sent.clear();
        cluster.advance(10s);
        QCOMPARE(cluster.meddler.count("INFO"), 10 * 60);
        QCOMPARE(cluster.meddler.count("CLUSTER NODES"), 10 * 8);
        cluster.meddler.sent.clear();
        cluster.simulator.setLatency(2500ms);
        cluster.advance(9s);
        QCOMPARE(cluster.meddler.count("INFO"), 3 * 60);
        QCOMPARE(
            std::ranges::count_if(cluster.meddler.dials, [](const auto& dial) { return dial.second == 1; }),
            60);
    }

    void aSeedThatListsNoAddressOrAnothersIsReachedWhereItWasDialled() {
        for (const bool blank : {true, false}) {
            Watched cluster;
            const NodeRef seed = cluster.node(0);
            const Address shared = cluster.node(1).address;
            const ClusterState truth = cluster.state({.slots = {}});
            cluster.meddled.seeds = {seed.address};
            cluster.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
                if (commandName(sent.command) == "CLUSTER NODES") {
                    NodesView view = parseNodes(reply.text).value();
                    Address& listed = std::ranges::find(view.nodes, seed.id, &Node::id)->address;
                    listed = !blank ? shared : view.self == seed.id ? Address{"", listed.port} : listed;
                    reply.text = formatNodes(view.nodes, view.self);
                }
            };
            cluster.watch();
            cluster.advance(3s);
            QCOMPARE(assessHealth(*cluster.seen.state).summary(), "Healthy"s);
            QCOMPARE(cluster.seen.state->statusOf(seed.id).lastInfo->field("run_id"),
                     truth.statusOf(seed.id).lastInfo->field("run_id"));
        }
    }

    void aPrimaryWithNoAddressIsNotDialledAndNotHealthy() {
        Watched cluster;
        const NodeRef ghost = cluster.node(2);
        cluster.meddled.seeds.resize(1);
        cluster.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
            if (commandName(sent.command) == "CLUSTER NODES") {
                NodesView view = parseNodes(reply.text).value();
                std::ranges::find(view.nodes, ghost.id, &Node::id)->address = {};
                reply.text = formatNodes(view.nodes, view.self);
            }
        };
        cluster.watch();
        cluster.advance(3s);
        QCOMPARE(cluster.meddler.dials.size(), 5U);
        QCOMPARE(assessHealth(*cluster.seen.state).level, Health::Level::Critical);
        QVERIFY(!clusterFigures(*cluster.seen.state).keys);
    }
};

SLOTSCOPE_SUITE(BadNodesTest)

} // namespace slotscope

#include "bad_nodes_test.moc"
