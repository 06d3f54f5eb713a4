#include "app/session/round_feed.h"
#include "cluster/figures.h"
#include "cluster/health.h"
#include "link/socket_transport.h"
#include "monitor/monitor.h"
#include "tests/live/reach.h"
#include "tests/live/scripted_node.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTcpSocket>

#include <csignal>

namespace slotscope {

using namespace std::string_literals;

/// Real servers in a bad way, and bytes that no server should send.
class WithstandTest : public QObject {
    Q_OBJECT

    /// The test's own thread as the I/O loop, with a system clock that can be put forward.
    struct SteppedLoop : IoLoop {
        Clock& clock() override { return time; }
        void await(const std::function<void(Done)>& start) override {
            bool finished = false;
            start([&] { finished = true; });
            waitUntil("the work is done", [&] { return finished; });
        }
        TimePoint systemTime() const {
            return std::chrono::floor<Duration>(std::chrono::system_clock::now()) + step;
        }

        Duration step{};
        LoopClock time{{}, [this] { return systemTime(); }};
    };

    /// Without waiting for the reply.
    static void start(QTcpSocket& socket, const LiveServer& server, const char* command) {
        socket.connectToHost(QHostAddress::LocalHost, server.address().port);
        socket.write(command + QByteArray("\r\n"));
        socket.waitForBytesWritten();
    }

    /// Empty if every command that looks ends in good order, and none counts keys that it could not.
    static std::string lookEveryWay(const std::string& target, const Words& options = {}) {
        for (const Words& words : {Words{"status", target, "--json"},
                                   {"watch", target, "--json", "--count", "1", "--interval", "0.05"},
                                   {"slots", target},
                                   {"check", target},
                                   {"plan", "rebalance", target}}) {
            const CliRun run = cli(joined(words, options));
            if (run.status < 0 || run.status > 2 || (run.out + run.err).empty() ||
                run.json()["keys"].isDouble() || run.out.find("nan") != std::string::npos) {
                return words.front() + ": " + run.out + run.err;
            }
        }
        return "";
    }

private Q_SLOTS:
    void brokenRepliesAreNamed_data() {
        using Then = Misreply::Then;
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<Then>("then");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& bytes, Then then, const char* message) {
            QTest::newRow(name) << bytes << then << message;
        };
        row("cut off", "$500\r\nused_memory:1", Then::HangUp, "closed the connection");
        row("another protocol", "HTTP/1.1 400 Bad Request\r\n", Then::GoOn, "not the Redis protocol");
        row("a negative length", "$-7\r\n", Then::GoOn, "not the Redis protocol");
        row("an integer that overflows", ":99999999999999999999\r\n", Then::GoOn, "not the Redis protocol");
        row("too deep", QByteArray("*1\r\n").repeated(50), Then::GoOn, "levels");
        row("the wrong type", ":5\r\n", Then::GoOn, "makes no sense");
        row("no figures", ScriptedNode::bulk("\x1b[2J"), Then::GoOn, "holds no figures");
        row("impossible figures", ScriptedNode::bulk("run_id:a\r\nused_memory:nan\r\ndb0:keys=-4\r\n"),
            Then::GoOn, "– keys, –");
    }
    void brokenRepliesAreNamed() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const Misreply::Then, then);
        QFETCH(const QString, message);
        const ScriptedNode node({"INFO", bytes, then});
        const CliRun status = cli({"status", node.target()});
        VERIFY_CONTAINS(status.out + status.err, message.toStdString());
        QCOMPARE(lookEveryWay(node.target()), ""s);
    }

    void aDrippingNodeHoldsNoCommandUp() {
        const ScriptedNode node({"INFO", "$100000\r\n", Misreply::Then::Drip, "x"});
        QCOMPARE(lookEveryWay(node.target(), {"--timeout", "0.3"}), ""s);
    }

    void aLoadingOrBusyNodeGivesNoFalseCount() {
        LiveCluster cluster(
            ServerBuild::debian(),
            {.replicasEach = 0,
             .server = {.arguments = {"--enable-debug-command", "yes", "--busy-reply-threshold", "10",
                                      "--cluster-node-timeout", "600000"}}});
        cluster.fill(30'000);
        LiveServer& server = cluster[1];
        const auto recovers = [&] {
            return cli({"status", cluster.target(), "--json"}).json()["keys"] == 30'000;
        };

        server.call(
            {"CONFIG", "SET", "key-load-delay", "20000", "loading-process-events-interval-bytes", "1024"});
        QTcpSocket reload;
        start(reload, server, "DEBUG RELOAD");
        waitUntil("it is loading", [&] { return server.infoField("loading") == "1"; });
        VERIFY_EXITS(cli({"status", cluster.target()}), 0, "loading its data");
        QCOMPARE(lookEveryWay(cluster.target()), ""s);
        server.call({"CONFIG", "SET", "key-load-delay", "0"});
        waitUntil("it has loaded", recovers);

        QTcpSocket script;
        start(script, server, "EVAL \"while true do end\" 0");
        waitUntil("it is busy", [&] { return server.call({"PING"}).isError("BUSY"); });
        VERIFY_EXITS(cli({"status", cluster.target()}), 0, "BUSY");
        QCOMPARE(lookEveryWay(server.address().toString() + "," + cluster.target()), ""s);
        server.call({"SCRIPT", "KILL"});
        waitUntil("it is free", recovers);
    }

    void aNodeThatReturnsWithANewIdIsNotTakenForTheOld() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        const auto session = Session::open(LiveTarget{{cluster[0].address()}}).value();
        RoundFeed feed(*session, 100ms);
        feed.next();
        cluster[2].call({"CLUSTER", "RESET", "HARD"});
        cluster[2].kill();
        cluster[2].start();
        waitUntil("the others give its address up", [&] {
            const StatePtr state = feed.next().state;
            return !state->topology->find(cluster[2].id())->pollable();
        });
        const StatePtr state = feed.next().state;
        VERIFY_CONTAINS(assessHealth(*state).summary(), "5,462 slots unreachable, 1 node down");
        QVERIFY(!clusterFigures(*state).keys && state->nodes().size() == 3);
        QCOMPARE(lookEveryWay(cluster.target()), ""s);
    }

    void aChangedPasswordIsNotTriedOnEveryPoll() {
        LiveServer server(ServerBuild::debian());
        server.call({"ACL", "SETUSER", "looker", "on", ">old", "+@all"});
        const auto session = Session::open(LiveTarget{{server.address()}, {{"looker", "old"}}}).value();
        RoundFeed feed(*session, 50ms);
        const auto up = [&] { return feed.next().state->statuses.at(0).up(); };
        waitUntil("it is seen", up);
        server.call({"ACL", "SETUSER", "looker", "resetpass", ">new"});
        server.call({"CLIENT", "KILL", "USER", "looker"});
        waitUntil("it is refused", [&] {
            return feed.next().state->statuses.at(0).problem.find("login") != std::string::npos;
        });
        for (int round = 0; round < 40; ++round) {
            feed.next();
        }
        QVERIFY(server.call({"ACL", "LOG"})[0].field("count").integer <= 12);
        server.call({"ACL", "SETUSER", "looker", ">old"});
        waitUntil("it is seen again", up);
    }

    void afterASleepTimesAreRightAndLinksRecover() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        SteppedLoop loop;
        SocketTransport sockets(loop.time);
        const Network network{loop, sockets, {cluster[0].address()}};
        Observation seen;
        const Monitor monitor(
            network, [&](Observation observation) { seen = std::move(observation); }, 250ms);
        waitUntil("there are rates", [&] { return seen.state && clusterFigures(*seen.state).ops; });

        const TimePoint asleep = loop.systemTime();
        cluster[1].call({"CLIENT", "KILL", "TYPE", "normal"});
        cluster[0].client().callAll(Pipeline(1000, {"GET", "{b}"}));
        loop.step = 20min;
        const TimePoint awake = loop.systemTime();
        waitUntil("there are rates again",
                  [&] { return seen.state->time > asleep && clusterFigures(*seen.state).ops; });
        QVERIFY(seen.state->time >= awake && seen.state->time <= loop.systemTime());
        for (const Sample& sample : seen.timeline.series(SeriesKey::cluster(Metric::Reads), asleep)) {
            QVERIFY(sample.gap() || sample.high == 0);
        }
        QCOMPARE(std::ranges::count(seen.timeline.events(), Event::Kind::NodeDown, &Event::kind), 0);
    }

    void aStoppedProgramBlamesNoNode() {
        LiveServer server(ServerBuild::debian());
        QProcess program;
        program.start(SLOTSCOPE_BIN_DIR "/slotscope-cli",
                      {"watch", server.address().toString().c_str(), "--json", "--interval", "0.1"});
        const auto nextNode = [&] {
            waitUntil("it prints a line", [&] { return program.canReadLine(); });
            return QJsonDocument::fromJson(program.readLine())["nodes"][0].toObject();
        };
        const auto hasRate = [&] { return nextNode()["ops_per_sec"].isDouble(); };
        waitUntil("there is a rate", hasRate);
        // With a poll in flight, and for longer than its timeout.
        server.freeze();
        waitUntil("a reply is overdue", [&] { return !hasRate(); });
        ::kill(static_cast<pid_t>(program.processId()), SIGSTOP);
        server.thaw();
        QTest::qWait(3500);
        ::kill(static_cast<pid_t>(program.processId()), SIGCONT);
        for (int line = 0; line < 10; ++line) {
            QVERIFY(nextNode()["reachable"].toBool(true));
        }
        waitUntil("there is a rate again", hasRate);
        program.kill();
        program.waitForFinished();
    }
};

SLOTSCOPE_SUITE(WithstandTest)

} // namespace slotscope

#include "withstand_test.moc"
