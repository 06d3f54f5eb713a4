#include "cluster/figures.h"
#include "plan/failover_planner.h"
#include "plan/move_planner.h"
#include "plan/preview.h"
#include "tests/model/link/meddler.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

/// What a plan sends, and what it does when one command goes wrong.
class BadMovesTest : public QObject {
    Q_OBJECT

    struct Moving : MeddledCluster {
        Outcome run() const { return applyPlan(meddled, plan, {}, controls, {}); }
        /// The node does not run the command, and this reply comes back instead.
        void intercept(const std::function<bool(const Meddler::Sent&)>& matches, const Reply& instead) {
            meddler.onCommand = [matches](const Address& to, Command& command) {
                command = matches({to, command}) ? Command{"PING"} : command;
            };
            meddler.onReply = [instead](const Meddler::Sent&, Reply& reply) {
                reply = reply.text == "PONG" ? instead : reply;
            };
        }

        NodeRef source = node(0);
        NodeRef target = node(1);
        Plan plan = planMove(state(), {0, 19}, target.id).value();
    };

    static bool handsOver(const Meddler::Sent& sent) {
        return commandName(sent.command) == "CLUSTER SETSLOT" && sent.command.size() == 5 &&
               sent.command[3] == "NODE";
    }
    /// The checks send MIGRATE too, but only before any slot is open.
    static bool carriesKeys(const Moving& move, const Meddler::Sent& sent) {
        return sent.command[0] == "MIGRATE" &&
               std::ranges::any_of(move.meddler.sent, [](const auto& earlier) {
                   return std::ranges::count(earlier.command, "MIGRATING") > 0;
               });
    }

private Q_SLOTS:
    void theTargetIsToldFirstAndAReplicaNever() {
        Moving move;
        const NodeRef replica = move.node(3);
        // As Valkey 8's replicas can: a marker that its primary no longer has.
        move.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
            if (commandName(sent.command) == "CLUSTER NODES" && sent.to == replica.address) {
                NodesView view = parseNodes(reply.text).value();
                std::ranges::find(view.nodes, replica.id, &Node::id)->markers = {
                    {77, Marker::Direction::Migrating, move.target.id}};
                reply.text = formatNodes(view.nodes, view.self);
            }
        };
        QCOMPARE(failureOf(move.run()), ""s);
        std::vector<std::string> steps;
        for (const auto& [to, command] : move.meddler.sent) {
            if (commandName(command) == "CLUSTER SETSLOT") {
                QVERIFY(to == move.source.address || to == move.target.address);
                if (command[2] == "7") {
                    steps.push_back(command[3] + (to == move.target.address ? " target" : " source"));
                }
            }
        }
        QCOMPARE(steps, (Command{"IMPORTING target", "MIGRATING source", "NODE target", "NODE source"}));
    }

    void noSlotIsHandedOverWhileItsKeysAreInDoubt_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<bool>("error");
        QTest::newRow("MIGRATE fails") << "MIGRATE" << true;
        QTest::newRow("MIGRATE says OK and does nothing") << "MIGRATE" << false;
        QTest::newRow("the keys are listed as OK") << "CLUSTER GETKEYSINSLOT" << false;
        QTest::newRow("the databases are listed as OK") << "INFO" << false;
    }
    void noSlotIsHandedOverWhileItsKeysAreInDoubt() {
        QFETCH(const QString, command);
        QFETCH(const bool, error);
        Moving move;
        bool open = false;
        move.intercept(
            [&](const Meddler::Sent& sent) {
                open = open || std::ranges::count(sent.command, "MIGRATING") > 0;
                return open && commandName(sent.command) == command.toStdString();
            },
            error ? Reply::error("IOERR error or timeout reading to target instance") : Reply::status("OK"));
        QCOMPARE(move.run().kind, Outcome::Kind::Failed);
        move.loop.clock().advance(5s);
        QCOMPARE(move.simulator.lostKeys(), 0);
        QCOMPARE(failureOf(move.apply(move.plan)), ""s);
    }

    void aTimeoutThatLeftKeysOnBothNodesIsResolved() {
        Moving move;
        move.simulator.setWorkloadRunning(false);
        const Figure keys = clusterFigures(move.state()).keys;
        int copied = 0;
        move.meddler.onCommand = [&](const Address& to, Command& command) {
            if (copied == 0 && carriesKeys(move, {to, command})) {
                command.insert(std::ranges::find(command, "KEYS"), "COPY");
                copied = 1;
            }
        };
        move.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
            if (copied == 1 && sent.command[0] == "MIGRATE") {
                reply = Reply::error("IOERR error or timeout reading to target instance");
                copied = 2;
            }
        };
        QCOMPARE(failureOf(move.run()), ""s);
        QCOMPARE(copied, 2);
        QCOMPARE(clusterFigures(move.state()).keys, keys);
    }

    void aTargetThatIsStillClusterDownIsWaitedFor() {
        Moving move;
        const TimePoint ready = move.loop.clock().now() + 3s;
        move.intercept(
            [&](const Meddler::Sent& sent) {
                return sent.command[0] == "MIGRATE" && sent.command.size() > 6 &&
                       move.loop.clock().now() < ready;
            },
            Reply::error("ERR Target instance replied with error: CLUSTERDOWN The cluster is down"));
        QCOMPARE(failureOf(move.run()), ""s);
        QVERIFY(move.loop.clock().now() >= ready);
    }

    void aSourceThatRefusesTheLastWordIsJudgedByTheMap() {
        Moving move;
        int refused = 0;
        move.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
            if (handsOver(sent) && sent.to == move.source.address) {
                reply = Reply::error("NOREPLICAS Not enough good replicas to write.");
                ++refused;
            }
        };
        QCOMPARE(failureOf(move.run()), ""s);
        QVERIFY(refused > 0);
        QCOMPARE(move.state().topology->ownerOf(19)->id, move.target.id);
    }

    void thePreviewSaysThatAnEmptiedSourceBecomesAReplica() {
        const VirtualCluster cluster;
        const ClusterState state = cluster.state();
        const Plan plan = planMove(state, state.topology->ownerOf(0)->slots, cluster.node(1).id).value();
        VERIFY_CONTAINS(fmt::format("{}", fmt::join(previewPlan(plan, state).notes, " ")), "become replicas");
    }

    void anOlderTargetIsRefusedBeforeASlotOpens() {
        Moving move;
        move.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
            if (sent.command[0] == "INFO" && sent.to == move.target.address) {
                reply.text = "redis_version:6.2.6\r\n" + reply.text;
            }
        };
        const Outcome outcome = move.run();
        QCOMPARE(outcome.kind, Outcome::Kind::Refused);
        VERIFY_CONTAINS(outcome.message, "6.2.6");
    }

    void noFailoverIsAskedOfAReplicaThatTheVotersDoNotKnow() {
        Moving move;
        const NodeRef replica = move.node(3);
        move.plan = planFailover(move.state(), replica.id).value();
        move.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
            if (commandName(sent.command) == "CLUSTER NODES" && sent.to == move.target.address) {
                NodesView view = parseNodes(reply.text).value();
                std::erase_if(view.nodes, [&](const Node& node) { return node.id == replica.id; });
                reply.text = formatNodes(view.nodes, view.self);
            }
        };
        VERIFY_CONTAINS(failureOf(move.run()), "does not know");
        QCOMPARE(
            std::ranges::count(move.meddler.sent, Command{"CLUSTER", "FAILOVER"}, &Meddler::Sent::command),
            0);
    }
};

SLOTSCOPE_SUITE(BadMovesTest)

} // namespace slotscope

#include "bad_moves_test.moc"
