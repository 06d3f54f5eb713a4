#include "cluster/node.h"
#include "link/resp.h"
#include "store/document.h"
#include "tests/live/reach.h"
#include "tests/live/scripted_node.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QFile>
#include <QJsonDocument>
#include <QProcess>
#include <QRandomGenerator>
#include <QTcpSocket>

#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>

namespace slotscope {

using namespace std::string_literals;

/// Each limit from both sides, with the real program under a cap on memory, processor time and open files.
class LimitsTest : public QObject {
    Q_OBJECT

    using Then = Misreply::Then;

    static void startCapped(QProcess& process, const Words& words, rlim_t mebibytes,
                            rlim_t openFiles = 1024) {
        process.setChildProcessModifier([=] {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            const rlimit seconds{30, 30};
            rlimit files{};
            getrlimit(RLIMIT_NOFILE, &files);
            files.rlim_cur = openFiles;
            setrlimit(RLIMIT_NOFILE, &files);
            setrlimit(RLIMIT_CPU, &seconds);
            // A sanitizer reserves terabytes of addresses.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
            const rlimit memory{mebibytes << 20U, mebibytes << 20U};
            setrlimit(RLIMIT_AS, &memory);
#endif
        });
        QStringList arguments;
        std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
        process.start(SLOTSCOPE_BIN_DIR "/slotscope-cli", arguments);
    }

    /// The status is -1 if a cap, or anything else, ended it.
    static CliRun capped(const Words& words, rlim_t mebibytes = 1024, rlim_t openFiles = 1024) {
        QProcess process;
        startCapped(process, words, mebibytes, openFiles);
        const bool exited = process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    static CliRun statusOf(Misreply misreply, int ghosts = 0) {
        const ScriptedNode node(std::move(misreply), ghosts);
        return capped({"status", node.target(), "--timeout", "300"});
    }

private Q_SLOTS:
    void nodes() {
        VERIFY_EXITS(statusOf({}, kMaxNodes - 1), 0, "2,000 nodes");
        VERIFY_EXITS(statusOf({}, kMaxNodes), 2, "limit of 2000 nodes");
        const Scratch scratch;
        QByteArray list;
        const auto statusOfList = [&](int count) {
            for (auto node = list.count('\n'); node < count; ++node) {
                list += fmt::format("{0:040} 127.0.0.1:{1}@1 master - 0 0 1 connected {0}\n", node, node + 1)
                            .c_str();
            }
            return capped({"status", scratch.write("nodes.txt", list)});
        };
        VERIFY_EXITS(statusOfList(kMaxNodes), 0, "2,000 nodes");
        VERIFY_EXITS(statusOfList(kMaxNodes + 1), 2, "limit of 2000 nodes");
    }

    void theBytesOfAReply() {
        constexpr auto limit = static_cast<qsizetype>(kMaxReplyBytes);
        const auto info = [](qsizetype bytes) {
            // Short lines are the dearest to index.
            return ScriptedNode::bulk("used_memory:4096\n" + QByteArray("a:\n").repeated(bytes / 3));
        };
        VERIFY_EXITS(statusOf({"INFO", info(limit - 20'000)}), 0, "4.00 KiB");
        VERIFY_EXITS(statusOf({"INFO", info(limit + 20'000)}), 2, "past the limit of 64 MiB");
        for (const char* start : {"$2000000000\r\n", "-", "*1\r\n+"}) {
            VERIFY_EXITS(statusOf({"CLUSTER NODES", start, Then::Flood, QByteArray(1 << 20, 'x')}), 2,
                         "past the limit of 64 MiB");
        }
        const CliRun wordy = statusOf({"INFO", "-" + QByteArray(limit - 20'000, '\1') + "\r\n"});
        VERIFY_EXITS(wordy, 0, "INFO was refused");
        QVERIFY(wordy.out.size() < 20'000);
    }

    void theElementsOfAReply() {
        constexpr auto limit = static_cast<qsizetype>(kMaxReplyElements);
        const auto list = [](qsizetype count) {
            return "*" + QByteArray::number(count) + "\r\n" + QByteArray(":1\r\n").repeated(count);
        };
        VERIFY_EXITS(statusOf({"INFO", list(limit)}), 0, "makes no sense");
        VERIFY_EXITS(statusOf({"INFO", list(limit + 1)}), 2, "limit of 2,000,000 elements");
        VERIFY_EXITS(statusOf({"INFO", "*2\r\n" + list(limit / 2).repeated(2)}), 2,
                     "limit of 2,000,000 elements");
        // Each is within the limit, but a pipeline holds many.
        const ScriptedNode flooding({"CONFIG GET", {}, Then::Flood, list(limit)});
        VERIFY_EXITS(capped({"check", flooding.target(), "--timeout", "300"}), 2,
                     "together are past the limit");
    }

    void theNestingOfAReply() {
        const auto nested = [](qsizetype levels) { return QByteArray("*1\r\n").repeated(levels) + ":1\r\n"; };
        VERIFY_EXITS(statusOf({"INFO", nested(kMaxReplyNesting)}), 0, "makes no sense");
        VERIFY_EXITS(statusOf({"INFO", nested(kMaxReplyNesting + 1)}), 2, "8 levels");
        VERIFY_EXITS(statusOf({"INFO", nested(1'000'000)}), 2, "8 levels");
    }

    void theSizeOfAFile() {
        const Scratch scratch;
        QByteArray text = Scratch::read(SLOTSCOPE_FIXTURES_DIR "/snapshot-v2.json");
        const std::string path = scratch.write("padded.json", text.append(kMaxFileBytes - text.size(), ' '));
        VERIFY_EXITS(capped({"status", path}, 2048), 0, "shards");
        QVERIFY(QFile::resize(path.c_str(), kMaxFileBytes + 1));
        VERIFY_EXITS(capped({"status", path}, 512), 2, "limit of 256 MiB");
    }

    void theItemsOfAListInAFile() {
        const Scratch scratch;
        const auto statusWith = [&](qsizetype items) {
            QByteArray text =
                QJsonDocument::fromJson(Scratch::read(SLOTSCOPE_FIXTURES_DIR "/snapshot-v2.json"))
                    .toJson(QJsonDocument::Compact);
            text.replace(R"("events":[)",
                         R"("events":[)" + QByteArray("0,").repeated(items) + R"(0],"spare":[)");
            return capped({"status", scratch.write("long.json", text)});
        };
        VERIFY_EXITS(statusWith(1'999'999), 2, "is not an object");
        VERIFY_EXITS(statusWith(2'000'000), 2, "limit of 2 million items");
    }

    void theWaitForAReply() {
        const ScriptedNode silent({"CLUSTER NODES", {}, Then::FallSilent});
        VERIFY_EXITS(capped({"status", silent.target()}), 2, "no reply within 3.0 s");
        // Bytes that keep coming do not put the deadline off.
        const ScriptedNode dripping({"CLUSTER NODES", "$100000\r\n", Then::Drip, "x"});
        VERIFY_EXITS(capped({"status", dripping.target(), "--timeout", "1"}), 2, "no reply within 1.0 s");
    }

    void theWaitForAConnection() {
        // Once the queue of a listener that accepts nothing is full, the system drops further attempts.
        QTcpServer full;
        full.setListenBacklogSize(0);
        QVERIFY(full.listen(QHostAddress::LocalHost));
        full.pauseAccepting();
        QTcpSocket first;
        first.connectToHost(QHostAddress::LocalHost, full.serverPort());
        QVERIFY(first.waitForConnected());
        VERIFY_EXITS(capped({"status", fmt::format("127.0.0.1:{}", full.serverPort())}), 2,
                     "no connection within 3.0 s");
    }

    void aThousandNodesNeedNoRaisedFileLimit() {
        // Apart from the ports of the other suites.
        const std::string port = std::to_string(QRandomGenerator::global()->bounded(10'050, 10'950));
        QProcess served;
        startCapped(served, {"simulate", "large", "--port", port}, 4096);
        waitUntil("it serves",
                  [&] { return served.canReadLine() || served.state() == QProcess::NotRunning; });
        VERIFY_CONTAINS((served.readAll() + served.readAllStandardError()).toStdString(),
                        "ready: 1,000 nodes");
        const CliRun status =
            capped({"status", "127.0.0.1:" + port, "--json", "--timeout", "300"}, 1024, 512);
        served.kill();
        served.waitForFinished();
        VERIFY_RUNS(status);
        QCOMPARE(reachableIn(status), 1000);
    }
};

SLOTSCOPE_SUITE(LimitsTest)

} // namespace slotscope

#include "limits_test.moc"
