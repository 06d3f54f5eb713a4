#include "app/cli/cli.h"
#include "app/session/saved_connections.h"
#include "tests/live/reach.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QDirIterator>

#include <csignal>
#include <sstream>
#include <sys/prctl.h>

namespace slotscope {

using namespace std::string_literals;

class SavedTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    /// A process of its own, since a program finds its keychain once.
    static CliRun program(const Words& words, const QByteArray& input = {}) {
        QStringList arguments;
        std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
        QProcess process;
        process.start(SLOTSCOPE_BIN_DIR "/slotscope-cli", arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool ended = process.waitForFinished() && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    static bool anyFileHolds(const QByteArray& secret) {
        QDirIterator files(qEnvironmentVariable("XDG_CONFIG_HOME"), QDir::Files | QDir::Hidden,
                           QDirIterator::Subdirectories);
        while (files.hasNext()) {
            if (Scratch::read(files.next().toStdString()).contains(secret)) {
                return true;
            }
        }
        return false;
    }

    static auto startDaemon(const QString& name, const QStringList& arguments) {
        const auto end = [](QProcess* process) {
            process->kill();
            process->waitForFinished();
            delete process;
        };
        const std::shared_ptr<QProcess> daemon(new QProcess, end);
        daemon->setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
        daemon->start(name, arguments);
        return daemon;
    }

private Q_SLOTS:
    void initTestCase() {
        // Never the user's own keychain.
        qputenv("DBUS_SESSION_BUS_ADDRESS", ("unix:path=" + m_folder.path("bus")).c_str());
        qputenv("HOME", m_folder.path("").c_str());
        for (const char* name :
             {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "GNOME_KEYRING_CONTROL"}) {
            qunsetenv(name);
        }
    }

    void withoutAKeychainThePasswordIsAskedFor() {
        const LiveServer server(ServerBuild::debian(), {.password = "s3cret"});
        VERIFY_EXITS(
            program({"connection", "add", "asks", server.address().toString(), "--keychain"}, "s3cret\n"), 0,
            "asked for each time");
        QVERIFY(!anyFileHolds("s3cret") && anyFileHolds("\"asks\""));
        VERIFY_EXITS(cli({"status", "@asks"}), 2, "asks requires a password: set REDISCLI_AUTH");
        VERIFY_RUNS(cli({"status", "@asks", "--askpass"}, "s3cret\n"));

        std::istringstream typed("s3cret\n");
        std::ostringstream screen;
        Console terminal{typed, screen, screen, true};
        QCOMPARE(runCli({"status", "@asks"}, terminal), 0);
    }

    void thePasswordIsKeptInARealKeychain() {
        const std::string config = m_folder.write(
            "bus.conf", "<busconfig><type>session</type><listen>" + qgetenv("DBUS_SESSION_BUS_ADDRESS") +
                            "</listen><policy context='default'><allow send_destination='*'/>"
                            "<allow receive_sender='*'/><allow own='*'/></policy></busconfig>");
        const auto bus = startDaemon(
            "dbus-daemon", {"--nofork", "--print-address", "--config-file", QString::fromStdString(config)});
        QVERIFY(bus->waitForReadyRead());
        const auto keyring =
            startDaemon("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        keyring->write("keyring password");
        keyring->closeWriteChannel();

        const LiveServer server(ServerBuild::debian(), {.password = "s3cret"});
        const Words add{"connection", "add", "kept", server.address().toString(), "--keychain", "--replace"};
        waitUntil(
            "the keychain takes a password", [&] { return program(add, "s3cret\n").err.empty(); }, 20s);
        QVERIFY(!anyFileHolds("s3cret"));
        qputenv("REDISCLI_AUTH", "for another cluster");
        const CliRun status = program({"status", "@kept"});
        qunsetenv("REDISCLI_AUTH");
        VERIFY_EXITS(status, 0, "kept: ");
        VERIFY_RUNS(program({"connection", "test", "@kept"}));
        VERIFY_EXITS(program({"status", "@kept", "--askpass"}, "wrong\n"), 2, "refused the login");

        const auto before = listConnections().value();
        VERIFY_RUNS(program({"connection", "remove", "kept"}));
        VERIFY_OK(writeConnections(connectionsFile(), before));
        VERIFY_EXITS(program({"status", "@kept"}), 2, "The keychain gave none");
    }

    void aReadOnlyConnectionChangesNothing() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        cluster.fill(500);
        VERIFY_RUNS(cli({"connection", "add", "prod", cluster.target(), "--read-only", "--colour", "red"}));
        const Origin origin = parseTarget("@prod").and_then(Session::open).value()->origin();
        QVERIFY(origin.name == "prod" && origin.colour == "red" && origin.readOnly);

        const std::string plan = m_folder.path("plan.json");
        VERIFY_EXITS(cli({"plan", "move", "@prod", "--slots", "0-99", "--to", cluster[1].id(), "-o", plan}),
                     1, "read-only connection");
        VERIFY_EXITS(cli({"apply", "@prod", plan, "--yes", "--accept", "target-room"}), 1,
                     "read-only connection");
        VERIFY_EXITS(cli({"slots", "@prod", "--sample-traffic", "1"}), 1, "MONITOR is not run");
        VERIFY_EXITS(cli({"connection", "test", "@prod", "--operate"}), 0, "Enough to monitor.");
        VERIFY_RUNS(cli({"rehearse", "@prod", plan}));
        for (int index = 0; index < cluster.size(); ++index) {
            for (const char* command : {"cmdstat_cluster|setslot", "cmdstat_migrate", "cmdstat_monitor"}) {
                QCOMPARE(cluster[index].infoField(command), ""s);
            }
        }
        VERIFY_RUNS(cli({"connection", "add", "prod", cluster.target(), "--replace"}));
        VERIFY_RUNS(cli({"apply", "@prod", plan, "--yes"}));
    }
};

SLOTSCOPE_SUITE(SavedTest)

} // namespace slotscope

#include "saved_test.moc"
