#include "tests/live/reach.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class TlsTest : public QObject {
    Q_OBJECT

    Certificates m_files;

    CliRun status(const std::string& target, const Words& options = {}) const {
        return cli(joined(joined({"status", target, "--json"}, m_files.clientOptions()), options));
    }

private Q_SLOTS:
    void anAclUserOperatesOverMutualTls_data() { addServerRows(); }
    void anAclUserOperatesOverMutualTls() {
        FETCH_SERVER()
        LiveCluster cluster(build,
                            {.server = {.password = "admin", .tlsArguments = m_files.serverArguments()}});
        for (int index = 0; index < cluster.size(); ++index) {
            addDocumentedUsers(cluster[index], build, "s3cret");
        }
        const std::string target = "rediss://operator:s3cret@" + cluster[0].tlsAddress().toString();
        QCOMPARE(monitorReshardAndFailOver(cluster, target, m_files.clientOptions()), ""s);
        VERIFY_RUNS(planAndApply(target, {"move", "--slots", "300-349", "--to", cluster[1].id()},
                                 joined(m_files.clientOptions(), {"--method", "classic"})));
        for (int index = 0; index < cluster.size(); ++index) {
            QCOMPARE(cluster[index].infoField("errorstat_NOPERM"), ""s);
        }
    }

    void eachFaultIsNamed_data() { addServerRows(); }
    void eachFaultIsNamed() {
        FETCH_SERVER()
        LiveServer server(build, {.tlsArguments = m_files.serverArguments()});
        const std::string secure = server.tlsAddress().toString();
        const Words ca{"--cacert", m_files.path("ca.crt")};
        const Words client{"--cert", m_files.path("client.crt"), "--key", m_files.path("client.key")};
        const Words stranger{"--cert", m_files.path("stranger.crt"), "--key", m_files.path("stranger.key")};
        const std::vector<std::pair<Words, const char*>> faults{
            {joined({secure, "--cacert", m_files.path("other-ca.crt")}, client),
             "not signed by a trusted CA"},
            {joined({"valkeys://" + secure}, client), "not signed by a trusted CA"},
            {joined({secure, "--sni", "wrong.test"}, joined(ca, client)), "not for wrong.test"},
            {joined({fmt::format("localhost:{}", server.tlsAddress().port)}, joined(ca, client)),
             "not for localhost"},
            {joined({secure}, ca), "wants a client certificate"},
            {joined({secure}, joined(ca, stranger)), "does not accept this client certificate"},
            {joined({server.address().toString(), "--timeout", "1"}, ca), "does not speak TLS"},
            {{secure}, "use --tls"},
            {{secure, "--cacert", m_files.path("absent")}, "Cannot read the CA file"},
            {{secure, "--cacert", m_files.path("ca.key")}, "holds no certificate"},
            {{secure, "--cert", m_files.path("client.crt")}, "--key"},
            {{secure, "--key", m_files.path("client.key")}, "--cert"},
            {{secure, "--cert", m_files.path("client.crt"), "--key", m_files.path("encrypted.key")},
             "encrypted"},
            {{secure, "--cert", m_files.path("stranger.crt"), "--key", m_files.path("ca.key")}, "do not fit"},
        };
        for (const auto& [words, message] : faults) {
            VERIFY_EXITS(cli(joined({"status", "--user", "somebody"}, words)), 2, message);
            QCOMPARE(cli(joined({"connection", "test", "--json"}, words)).json()["failed_step"], "tls");
        }
        // No login reached a server that had not been verified.
        QCOMPARE(server.infoField("cmdstat_auth"), ""s);
        VERIFY_RUNS(status(secure));
        VERIFY_RUNS(cli(joined({"status", secure, "--insecure"}, client)));
    }

    void nodesAreVerifiedByTheirAnnouncedOrChosenName() {
        LiveCluster cluster(
            ServerBuild::debian(),
            {.replicasEach = 0, .server = {.tlsArguments = m_files.serverArguments("by-name")}});
        const std::string seed = fmt::format("localhost:{}", cluster[0].tlsAddress().port);
        QCOMPARE(reachableIn(status(seed)), 1);
        const CliRun byAddress = cli(joined({"status", seed}, m_files.clientOptions()));
        VERIFY_CONTAINS(byAddress.out, "not for 127.0.0.1");
        QCOMPARE(byAddress.err, ""s);
        QCOMPARE(reachableIn(status(seed, {"--sni", "node.test"})), 3);

        cluster[1].call({"CONFIG", "SET", "cluster-announce-hostname", "node.test"});
        cluster[2].call({"CONFIG", "SET", "cluster-announce-hostname", "wrong.test"});
        QTRY_VERIFY_WITH_TIMEOUT(
            QByteArray::fromStdString(cluster[0].call({"CLUSTER", "NODES"}).text).count(".test") == 2, 30000);
        QCOMPARE(reachableIn(status(seed)), 2);
        VERIFY_EXITS(cli(joined({"status", seed}, m_files.clientOptions())), 0, "not for wrong.test");
    }

    void announcedPlainPortsAreExplainedAndNeverUsed() {
        LiveCluster cluster(
            ServerBuild::debian(),
            {.replicasEach = 0, .server = {.tlsArguments = m_files.serverArguments("by-address", false)}});
        const std::string seed = cluster[0].tlsAddress().toString();
        const CliRun unmapped = status(seed, {"--timeout", "1"});
        QCOMPARE(reachableIn(unmapped), 1);
        VERIFY_CONTAINS(unmapped.err, "announcing their plain ports");
        QCOMPARE(cluster[1].infoField("cmdstat_client|setname"), ""s);
        Words map;
        for (const int index : {1, 2}) {
            map = joined(map, {"--map", cluster[index].address().toString() + "=" +
                                            cluster[index].tlsAddress().toString()});
        }
        QCOMPARE(reachableIn(status(seed, map)), 3);
    }

    void aClusterOnIpv6IsResharded() {
        LiveCluster cluster(
            ServerBuild::debian(),
            {.replicasEach = 0, .server = {.host = "::1", .tlsArguments = m_files.serverArguments()}});
        cluster.fill(2000);
        QCOMPARE(reachableIn(cli({"status", cluster.target(), "--json"})), 3);
        VERIFY_RUNS(planAndApply("rediss://" + cluster[0].tlsAddress().toString(),
                                 {"move", "--slots", "0-199", "--to", cluster[1].id()},
                                 m_files.clientOptions()));
        QCOMPARE(cluster.ownerOf(199).id(), cluster[1].id());
        QCOMPARE(cluster.missingFromFill(2000), 0);
    }
};

SLOTSCOPE_SUITE(TlsTest)

} // namespace slotscope

#include "tls_test.moc"
