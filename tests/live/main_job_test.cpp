#include "app/session/round_feed.h"
#include "cluster/command_kind.h"
#include "cluster/text.h"
#include "tests/support/cli_run.h"
#include "tests/support/steady_writer.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace slotscope {

using namespace std::string_literals;

class MainJobTest : public QObject {
    Q_OBJECT

    static std::string misclassifiedCommands(LiveServer& server) {
        // Flagged, but no client runs them for data.
        const std::set<std::string> unsettled{"lolwut", "pfdebug", "sflush", "host:", "post"};
        std::string wrong;
        for (const Reply& command : server.call({"COMMAND"}).elements) {
            const CommandKind kind = commandKind(command[0].text);
            for (const Reply& flag : command[2].elements) {
                const bool differs = (flag.text == "write" && kind != CommandKind::Write) ||
                                     (flag.text == "readonly" && kind != CommandKind::Read);
                wrong += differs && kind != CommandKind::Housekeeping && !unsettled.contains(command[0].text)
                             ? command[0].text + " "
                             : "";
            }
        }
        return wrong;
    }

private Q_SLOTS:
    void seesWhatTheServersSee_data() { addServerRows(); }
    void seesWhatTheServersSee() {
        FETCH_SERVER()
        LiveCluster cluster(build);
        cluster.fill(30'000);
        cluster.fill(500, 10, "{hot}");
        cluster.waitUntilSettled();

        const QJsonObject status = cli({"status", cluster[4].address().toString(), "--json"}).json();
        const Topology truth = cluster.topology();
        QCOMPARE(status["keys"].toInt(), 30'500);
        QCOMPARE(status["nodes"].toArray().size(), 6);
        for (const QJsonValue node : status["nodes"].toArray()) {
            LiveServer& server = cluster.server(node["id"].toString().toStdString());
            QCOMPARE(node["port"].toInt(), server.address().port);
            QCOMPARE(node["role"] == "primary", server.infoField("role") == "master");
            QCOMPARE(node["primary_id"].toString().toStdString(), truth.find(server.id())->primaryId);
            QCOMPARE(node["keys"].toInt(), server.call({"DBSIZE"}).integer);
        }
        const auto rows =
            QByteArray::fromStdString(cli({"slots", cluster.target(), "--csv"}).out).split('\n');
        for (const Reply& range : cluster[0].call({"CLUSTER", "SLOTS"}).elements) {
            LiveServer& owner = cluster.server(range[2][2].text);
            for (auto slot = range[0].integer; slot <= range[1].integer; ++slot) {
                const auto keys = owner.call({"CLUSTER", "COUNTKEYSINSLOT", std::to_string(slot)}).integer;
                VERIFY_CONTAINS(rows[slot + 1].toStdString(),
                                fmt::format("{},{},{},", slot, owner.id(), keys));
            }
        }
        // Polling and sweeping an idle cluster must not show as traffic.
        const QJsonObject watched = cli({"watch", cluster.target(), "--count", "1", "--json"}).json();
        for (const QJsonValue node : watched["nodes"].toArray()) {
            QVERIFY(node["ops_per_sec"].toDouble(99) < 3);
        }
        QCOMPARE(misclassifiedCommands(cluster[0]), ""s);
    }

    void movesAndFailsOverWithoutLosingAWrite_data() { addServerRows(); }
    void movesAndFailsOverWithoutLosingAWrite() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.server = {.password = "pa ss"}});
        const std::string target = "redis://:pa%20ss@" + cluster.target();
        cluster.fill(50'000);
        SteadyWriter writer(cluster);

        VERIFY_RUNS(planAndApply(target, {"move", "--slots", "0-1999", "--to", cluster[1].id()}));
        QCOMPARE(cluster.topology().find(cluster[1].id())->slots.toString(), "0-1999,5461-10921"s);
        writer.waitForWrites(200);
        VERIFY_RUNS(planAndApply(target, {"failover", cluster[4].id()}));
        QCOMPARE(cluster.ownerOf(0).id(), cluster[4].id());
        QCOMPARE(cluster.checkProblems(), ""s);
        writer.waitForWrites(200);
        QCOMPARE(writer.finish(), ""s);
        QCOMPARE(cluster.missingFromFill(50'000), 0);
    }

    void ratesSurviveAResetARestartAndAHang() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        const auto session = parseTarget(cluster.target()).and_then(Session::open).value();
        RoundFeed feed(*session, 250ms);
        LiveServer& server = cluster[0];
        const auto reaches = [&](auto condition) {
            return QTest::qWaitFor([&] { return condition(feed.next().state->statusOf(server.id())); },
                                   20'000);
        };
        const auto hasRates = [](const NodeStatus& status) { return status.rates != nullptr; };
        QVERIFY(reaches(hasRates));
        server.client().callAll(Pipeline(500, {"GET", "{b}"}));
        QVERIFY(reaches([](const NodeStatus& status) { return status.rates && status.rates->reads > 100; }));
        server.call({"CONFIG", "RESETSTAT"});
        QVERIFY(reaches([](const NodeStatus& status) { return status.up() && !status.rates; }));
        QVERIFY(reaches(hasRates));

        server.freeze();
        QVERIFY(reaches(
            [](const NodeStatus& status) { return status.problem.find("no reply") != std::string::npos; }));
        QVERIFY(feed.next().state->statusOf(cluster[1].id()).rates);
        const Scratch scratch;
        VERIFY_RUNS(cli({"snapshot", cluster[1].address().toString(), "-o", scratch.path("hung.json")}));
        VERIFY_EXITS(cli({"status", scratch.path("hung.json")}), 0, "5,461 slots unreachable");
        server.kill();
        server.start();
        QVERIFY(reaches(hasRates));
        QCOMPARE(std::ranges::count(feed.next().timeline.events(), Event::Kind::Restart, &Event::kind), 1);
    }

    void aWrongPasswordOrAStandaloneServerGetsOneSentence() {
        const LiveServer locked(ServerBuild::debian(), {.password = "right"});
        const LiveServer standalone(ServerBuild::debian(), {.clusterEnabled = false});
        const std::string address = locked.address().toString();
        QCOMPARE(cli({"status", address}).err,
                 address + " requires a password: set REDISCLI_AUTH, or use --askpass.\n");
        VERIFY_EXITS(cli({"status", address, "--askpass"}, "wrong\n"), 2, "refused the login");
        VERIFY_EXITS(cli({"status", address, "--askpass"}, "right\n"), 0, "16,384 slots without an owner");
        QVERIFY(cli({"status", "redis://hunter2@" + address}).err.find("hunter2") == std::string::npos);
        VERIFY_EXITS(cli({"status", standalone.address().toString()}), 2, "standalone server");
    }
};

SLOTSCOPE_SUITE(MainJobTest)

} // namespace slotscope

#include "main_job_test.moc"
