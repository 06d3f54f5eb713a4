#include "tests/support/cli_run.h"
#include "tests/support/live_server.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>

#include <QRandomGenerator>

namespace slotscope {

/// Real clients against `slotscope-cli simulate`.
class ServedTest : public QObject {
    Q_OBJECT

    /// Below those that the real servers of other suites take.
    static int freePorts(int count) {
        int first = QRandomGenerator::global()->bounded(2000, 9000);
        for (int port = first; port < first + count; ++port) {
            first = QTcpServer().listen(QHostAddress::LocalHost, port) ? first : port + 1;
        }
        return first;
    }

    /// Under the usual soft limit of 1,024 files.
    struct Served {
        explicit Served(const char* scenario = "feature-store", int nodes = 6) : port(freePorts(nodes)) {
            process.setChildProcessModifier([] {
                prctl(PR_SET_PDEATHSIG, SIGKILL);
                rlimit files{};
                getrlimit(RLIMIT_NOFILE, &files);
                files.rlim_cur = 1024;
                setrlimit(RLIMIT_NOFILE, &files);
            });
            process.setProcessChannelMode(QProcess::MergedChannels);
            process.start(SLOTSCOPE_BIN_DIR "/slotscope-cli",
                          {"simulate", scenario, "--port", QString::number(port)});
            waitUntil("it prints a line", [&] { return process.canReadLine(); });
            firstLine = process.readLine().toStdString();
        }
        ~Served() {
            process.kill();
            process.waitForFinished();
        }

        Address address(int node = 0) const { return {"127.0.0.1", port + node}; }
        Reply call(int node, const Command& command) const { return Client(address(node)).call(command); }

        int port;
        QProcess process;
        std::string firstLine;
    };

    static std::string run(const QString& program, const QStringList& words, const QByteArray& input = {}) {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, words);
        process.write(input);
        process.closeWriteChannel();
        process.waitForFinished(90'000);
        return process.readAll().toStdString() + "exit " + std::to_string(process.exitCode());
    }

    /// What the node says to these bytes before it hangs up.
    static std::string answerTo(const Served& served, const QByteArray& bytes) {
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, served.port);
        socket.write(bytes);
        QByteArray answer;
        connect(&socket, &QTcpSocket::readyRead, [&] { answer += socket.readAll(); });
        waitUntil("it hangs up", [&] { return socket.state() == QAbstractSocket::UnconnectedState; });
        return answer.toStdString();
    }

private Q_SLOTS:
    void redisCliSetsGetsReshardsAndChecks_data() { addServerRows(); }
    void redisCliSetsGetsReshardsAndChecks() {
        FETCH_SERVER()
        // valkey-cli needs Valkey's setting for the number of databases.
        const bool valkey = build.name.startsWith("valkey");
        const Served served(valkey ? "city-tags" : "feature-store", 14);
        QCOMPARE(served.firstLine,
                 valkey
                     ? fmt::format("ready: 12 nodes on 127.0.0.1:{}-{}, 2 spare nodes on 127.0.0.1:{}-{}\n",
                                   served.port, served.port + 11, served.port + 12, served.port + 13)
                     : fmt::format("ready: 6 nodes on 127.0.0.1:{}-{}\n", served.port, served.port + 5));
        const QString target = served.address().toString().c_str();
        const QStringList client{"-c", "-p", QString::number(served.port + 1)};
        // k2603 is in slot 2, and foo in slot 12182.
        VERIFY_CONTAINS(run(build.cli, client, "SET k2603 kept\nSET foo bar\nGET foo\nDEL foo\n"),
                        "OK\nbar\n1\n");

        const Command count{"CLUSTER", "COUNTKEYSINSLOT", "2"};
        const std::int64_t keys = served.call(0, count).integer;
        const std::string reshard =
            run(build.cli,
                {"--cluster", "reshard", target, "--cluster-from",
                 served.call(0, {"CLUSTER", "MYID"}).text.c_str(), "--cluster-to",
                 served.call(2, {"CLUSTER", "MYID"}).text.c_str(), "--cluster-slots", "4", "--cluster-yes"});
        QVERIFY2(reshard.ends_with("exit 0"), reshard.c_str());
        QVERIFY(keys > 100 && served.call(2, count).integer == keys);
        QCOMPARE(served.call(2, {"GET", "k2603"}).text, "kept");
        VERIFY_CONTAINS(run(build.cli, client, "GET k2603\n"), "kept\n");

        const std::string check = run(build.cli, {"--cluster", "check", target});
        for (const char* part : {"All nodes agree", "All 16384 slots covered", "slots:[0-3],[", "exit 0"}) {
            VERIFY_CONTAINS(check, part);
        }
    }

    void aClientFollowsAnAsk() {
        const Served served;
        served.call(1, {"CLUSTER", "SETSLOT", "2", "IMPORTING", served.call(0, {"CLUSTER", "MYID"}).text});
        served.call(0, {"CLUSTER", "SETSLOT", "2", "MIGRATING", served.call(1, {"CLUSTER", "MYID"}).text});
        VERIFY_CONTAINS(
            run(ServerBuild::debian().cli, {"-c", "-p", QString::number(served.port), "SET", "k2603", "new"}),
            "OK");
        QCOMPARE(Client(served.address(1)).callAll({{"ASKING"}, {"GET", "k2603"}})[1].text, "new");
    }

    void slotscopeSamplesAndMovesThroughTheSockets() {
        const Served served;
        const std::string target = served.address().toString();
        VERIFY_RUNS(planAndApply(target, {"move", "--slots", "0-99", "--to", served.address(2).toString()}));
        QVERIFY(served.call(2, {"CLUSTER", "COUNTKEYSINSLOT", "99"}).integer > 0);
        QTcpSocket monitor;
        monitor.connectToHost(QHostAddress::LocalHost, served.port);
        monitor.write("*1\r\n$7\r\nMONITOR\r\n");
        QTRY_VERIFY(monitor.peek(100'000).contains("\"HMGET\""));
    }

    void aThousandNodesAnswer() {
        const Served served("large", 1000);
        VERIFY_CONTAINS(served.firstLine, "ready: 1,000 nodes");
        const CliRun status = cli({"status", served.address().toString(), "--json", "--timeout", "60"});
        VERIFY_RUNS(status);
        const QJsonArray nodes = status.json()["nodes"].toArray();
        QCOMPARE(
            std::ranges::count_if(nodes, [](const QJsonValue& node) { return node["reachable"].toBool(); }),
            1000);
    }

    void badRequestsEndOnlyTheirOwnConnection() {
        const Served served;
        const QByteArray ping = "*1\r\n$4\r\nPING\r\n";
        for (const QByteArray& bytes :
             {QByteArray("GET / HTTP/1.1\r\n\r\n"), QByteArray("*2147483647\r\n"), QByteArray("*1\r\n:5\r\n"),
              QByteArray("*1\r\n").repeated(100), QByteArray("+OK\r\n")}) {
            VERIFY_CONTAINS(answerTo(served, bytes), "-ERR Protocol error");
        }
        QVERIFY(answerTo(served, ping + "*0\r\n:1\r\n").starts_with("+PONG\r\n-ERR Protocol error"));
        answerTo(served, "*1\r\n$999999999\r\n" + QByteArray(17 << 20, 'x'));
        QCOMPARE(served.call(0, {"a\r\n+OK"}).text, "ERR unknown command 'a  +OK'");
        QCOMPARE(served.call(0, {"SCAN", "0", "COUNT", "1000000000"})[1].elements.size(), 500'000U);
        QCOMPARE(served.call(0, {"PING"}).text, "PONG");
    }

    void saysWhyItCannotStart() {
        QTcpServer taken;
        QVERIFY(taken.listen(QHostAddress::LocalHost, freePort()));
        const std::string port = std::to_string(taken.serverPort());
        VERIFY_EXITS(cli({"simulate", "feature-store", "--port", port}), 2,
                     "Cannot listen on 127.0.0.1:" + port);
        VERIFY_EXITS(cli({"simulate", "large", "--port", "65000"}), 2, "from 1 to 64536");
        VERIFY_EXITS(cli({"simulate", "nope", "--port", port}), 2, "choose from");
        VERIFY_EXITS(cli({"simulate", "large"}), 2, "--port");
    }
};

SLOTSCOPE_SUITE(ServedTest)

} // namespace slotscope

#include "served_test.moc"
