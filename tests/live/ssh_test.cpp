#include "app/session/session.h"
#include "tests/live/reach.h"
#include "tests/support/suite.h"

#include <csignal>

namespace slotscope {

using namespace std::string_literals;

class SshTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClusterIsOperatedThroughTheTunnel_data() { addServerRows(); }
    void aClusterIsOperatedThroughTheTunnel() {
        FETCH_SERVER()
        const LiveSshd sshd;
        LiveCluster cluster(build);
        QCOMPARE(monitorReshardAndFailOver(cluster, cluster.target(), sshd.clientOptions()), ""s);
        for (int index = 0; index < cluster.size(); ++index) {
            QVERIFY(sshd.forwardsTo(cluster[index].address()) > 0);
        }
        QVERIFY(sshChildrenOf(QCoreApplication::applicationPid()).empty());
    }

    void tlsAndIpv6GoThroughAJumpHost() {
        const LiveSshd sshd;
        const Certificates files;
        LiveServer server(ServerBuild::debian(), {.host = "::1", .tlsArguments = files.serverArguments()});
        const Words words = joined({"status", server.tlsAddress().toString()}, sshd.clientOptions("inner"));
        VERIFY_RUNS(cli(joined(words, files.clientOptions())));
        VERIFY_EXITS(cli(joined(words, {"--tls"})), 2, "not signed by a trusted CA");
    }

    void eachFaultIsNamed() {
        LiveServer server(ServerBuild::debian());
        const auto expect = [](const LiveSshd& sshd, const Address& node, const char* step,
                               const char* message) {
            VERIFY_EXITS(cli(joined({"status", node.toString()}, sshd.clientOptions())), 2, message);
            QCOMPARE(cli(joined({"connection", "test", node.toString(), "--json"}, sshd.clientOptions()))
                         .json()["failed_step"],
                     step);
        };
        const LiveSshd sshd;
        expect(sshd, {"127.0.0.1", freePort()}, "tcp", "connection refused");
        expect(LiveSshd("AllowTcpForwarding no"), server.address(), "tcp", "administratively prohibited");
        sshd.forgetUserKey();
        expect(sshd, server.address(), "ssh", "Permission denied");
        sshd.forgetHostKey();
        expect(sshd, server.address(), "ssh", "Host key verification failed");
        QCOMPARE(server.infoField("cmdstat_cluster|nodes"), ""s);
    }

    void aTunnelThatDiesIsRestarted() {
        const LiveSshd sshd;
        LiveServer server(ServerBuild::debian());
        const auto session =
            Session::open(LiveTarget{{server.address()}, {.ssh = {"bastion", sshd.clientOptions().back()}}});
        VERIFY_OK(session);
        for (int round = 0; round < 2; ++round) {
            const auto before = sshChildrenOf(QCoreApplication::applicationPid());
            QCOMPARE(before.size(), 1U);
            ::kill(static_cast<pid_t>(before.front()), SIGKILL);
            const auto restarted = [&] {
                const bool answers = (*session)->inspect().has_value();
                const auto now = sshChildrenOf(QCoreApplication::applicationPid());
                return answers && now.size() == 1 && now != before;
            };
            QTRY_VERIFY_WITH_TIMEOUT(restarted(), 30000);
        }
    }

    void theTunnelHoldsNoSecretAndEndsWithAKilledProgram() {
        const LiveSshd sshd;
        LiveServer server(ServerBuild::debian(), {.password = "s3cret"});
        QStringList arguments{"watch", QString::fromStdString(server.address().toString())};
        std::ranges::transform(sshd.clientOptions(), std::back_inserter(arguments), QString::fromStdString);
        QProcess program;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("REDISCLI_AUTH", "s3cret");
        program.setProcessEnvironment(environment);
        program.start(SLOTSCOPE_BIN_DIR "/slotscope-cli", arguments);
        QVERIFY(program.waitForReadyRead());
        const auto children = sshChildrenOf(program.processId());
        QCOMPARE(children.size(), 1U);
        const auto fact = [&](const char* name) {
            return Scratch::read(fmt::format("/proc/{}/{}", children.front(), name));
        };
        QVERIFY(fact("cmdline").contains("bastion") && !fact("cmdline").contains("s3cret"));
        QVERIFY(fact("environ").contains("PATH=") && !fact("environ").contains("s3cret"));
        // Leading its own group, it does not get the terminal's Ctrl-C.
        QCOMPARE(fact("stat").split(' ').at(4).toLongLong(), children.front());
        program.kill();
        program.waitForFinished();
        QTRY_VERIFY(fact("cmdline").isEmpty());
    }
};

SLOTSCOPE_SUITE(SshTest)

} // namespace slotscope

#include "ssh_test.moc"
