#include "app/session/round_feed.h"
#include "tests/live/reach.h"
#include "tests/support/suite.h"

#include <map>
#include <set>

namespace slotscope {

using namespace std::string_literals;

class AddressesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClusterIsOperatedBehindRemappedPorts_data() { addServerRows(); }
    void aClusterIsOperatedBehindRemappedPorts() {
        FETCH_SERVER()
        LiveCluster cluster(build);
        const PortRelay relay(cluster);
        QCOMPARE(monitorReshardAndFailOver(cluster, relay.target(), relay.clientOptions()), ""s);
        VERIFY_RUNS(planAndApply(relay.target(), {"move", "--slots", "300-349", "--to", cluster[1].id()},
                                 joined(relay.clientOptions(), {"--method", "classic"})));
        // The source keeps its MIGRATE connection for ten seconds; it must not have come through the relay.
        const QStringList migrations = QString::fromStdString(cluster[1].call({"CLIENT", "LIST"}).text)
                                           .split('\n')
                                           .filter("cmd=restore-asking");
        QVERIFY(!migrations.isEmpty() && migrations.filter(PortRelay::kSource).isEmpty());
    }

    void whenOnlyTheSeedAnswersTheMapIsExplained() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        Words rules;
        for (int index = 0; index < cluster.size(); ++index) {
            const std::string closed = std::to_string(freePort());
            cluster[index].call({"CONFIG", "SET", "cluster-announce-port", closed,
                                 "cluster-announce-bus-port",
                                 std::to_string(cluster[index].address().port + 10000)});
            QTRY_VERIFY_WITH_TIMEOUT(cluster[0].call({"CLUSTER", "NODES"}).text.find(":" + closed + "@") !=
                                         std::string::npos,
                                     30000);
            rules.push_back("127.0.0.1:" + closed + "=");
        }
        const CliRun lost = cli({"status", cluster.target(), "--json"});
        QCOMPARE(reachableIn(lost), 1);
        for (const int index : {1, 2}) {
            VERIFY_CONTAINS(lost.err, rules[index].substr(0, rules[index].size() - 1));
        }
        VERIFY_EXITS(cli({"connection", "test", cluster.target()}), 1, "--map ANNOUNCED=REACHABLE");

        const auto mapped = [&](int first, int second) {
            return Words{"status", cluster.target(),
                         "--map",  rules[1] + cluster[first].address().toString(),
                         "--map",  rules[2] + cluster[second].address().toString()};
        };
        const CliRun found = cli(joined(mapped(1, 2), {"--json"}));
        QCOMPARE(reachableIn(found), 3);
        QCOMPARE(found.err, ""s);
        VERIFY_EXITS(cli(mapped(2, 1)), 0, "Another node now answers");
    }

    void aNewNodeIsMetAtItsAnnouncedAddress() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        const LiveServer& spare = cluster.addSpare();
        const PortRelay relay(cluster);
        VERIFY_RUNS(
            planAndApply(relay.target(), {"add-node", spare.address().toString()}, relay.clientOptions()));
        QCOMPARE(cluster.topology().find(spare.id())->address, spare.address());
    }

    void aStoppedNodeHoldsNothingUp_data() {
        QTest::addColumn<bool>("tls");
        QTest::newRow("plain") << false;
        QTest::newRow("tls") << true;
    }
    void aStoppedNodeHoldsNothingUp() {
        QFETCH(const bool, tls);
        const Certificates files;
        LiveCluster cluster(ServerBuild::debian(),
                            {.server = {.tlsArguments = tls ? files.serverArguments() : QStringList()}});
        const auto address = [&](int index) {
            return tls ? cluster[index].tlsAddress() : cluster[index].address();
        };
        const TlsOptions secure{tls, files.path("ca.crt"), files.path("client.crt"),
                                files.path("client.key")};
        const auto session = Session::open(LiveTarget{{address(0)}, {.tls = secure}});
        VERIFY_OK(session);
        RoundFeed feed(**session);
        StatePtr state = feed.next().state;
        cluster[0].freeze();
        // Each of the others answers again and again within the one wait for the stopped node.
        std::map<NodeId, std::set<TimePoint>> answers;
        for (int round = 0; round < 60 && state->statusOf(cluster[0].id()).up(); ++round) {
            state = feed.next().state;
            for (int index = 1; index < cluster.size(); ++index) {
                const NodeStatus& status = state->statusOf(cluster[index].id());
                QVERIFY(status.up());
                answers[cluster[index].id()].insert(*status.lastSeen);
            }
        }
        QCOMPARE(state->statusOf(cluster[0].id()).reach, NodeStatus::Reach::Down);
        QVERIFY(std::ranges::all_of(answers, [](const auto& node) { return node.second.size() > 1; }));

        const CliRun status =
            cli(joined({"status", address(0).toString() + "," + address(1).toString(), "--json"},
                       tls ? files.clientOptions() : Words()));
        QCOMPARE(reachableIn(status), 5);
        QCOMPARE(status.err, ""s);
    }
};

SLOTSCOPE_SUITE(AddressesTest)

} // namespace slotscope

#include "addresses_test.moc"
