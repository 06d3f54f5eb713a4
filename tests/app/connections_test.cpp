#include "app/session/saved_connections.h"
#include "link/address_map.h"
#include "link/ssh_tunnel.h"
#include "tests/support/cli_run.h"
#include "tests/support/suite.h"

#include <QDir>

namespace slotscope {

using namespace std::string_literals;

/// Nothing here dials.
class ConnectionsTest : public QObject {
    Q_OBJECT

    static constexpr auto kFixture = SLOTSCOPE_FIXTURES_DIR "/connections-v1.json";

private Q_SLOTS:
    void theMostExactRuleWinsAndRulesDoNotChain() {
        const AddressMap map = parseAddressMap({"A=b", "a:1=c:2", "c:2=d:3", "[::1]:5=e", "f=::1"}).value();
        const std::map<Address, Address> wanted{{{"a", 1}, {"c", 2}},
                                                {{"a", 9}, {"b", 9}},
                                                {{"::1", 5}, {"e", 5}},
                                                {{"f", 7}, {"::1", 7}},
                                                {{"c", 9}, {"c", 9}}};
        for (const auto& [announced, reachable] : wanted) {
            QCOMPARE(reachableAddress(map, announced).toString(), reachable.toString());
        }
        for (const AddressRule& rule : map) {
            QCOMPARE(parseAddressMap({ruleText(rule)}).value(), AddressMap{rule});
        }
        for (const char* bad : {"", "a", "=b", "a=", "a:0=b:1", "a=b=c"}) {
            VERIFY_CONTAINS(errorOf(parseAddressMap({bad})), "is not a mapping");
        }
        VERIFY_CONTAINS(errorOf(parseAddressMap({"a=b:1"})), "whole host");
        VERIFY_CONTAINS(errorOf(parseAddressMap({"a=b", "a=c"})), "already mapped");
    }

    void anSshDestinationIsNeverAnOption() {
        QCOMPARE(sshTargetArguments({"me@corp@[::1]:2222"}).value(),
                 (QStringList{"-l", "me@corp", "-p", "2222", "--", "::1"}));
        for (const char* bad :
             {"", "-V", "-l@host", "me@-V", "[-V]", "a b", "a;b", "a\n", "%h", "me:pw@host"}) {
            VERIFY_CONTAINS(errorOf(sshTargetArguments({bad})), "not an SSH destination");
        }
        QVERIFY(rc::check([] {
            const auto text = *rc::gen::container<std::string>(rc::gen::elementOf("aaaa11@:-[]. $"s));
            for (const QString& word : sshTargetArguments({text.substr(0, 6)}).value_or(QStringList())) {
                RC_ASSERT(!word.contains(' ') && !word.contains('$'));
                RC_ASSERT(!word.startsWith('-') || word == "-l" || word == "-p" || word == "--");
            }
        }));
    }

    void aVersionOneFileOpensWhole() {
        const LinkOptions wanted{{"monitor"},
                                 5s,
                                 {true, "/pki/ca.crt", "/pki/me.crt", "/pki/me.key", "node.test"},
                                 {"me@bastion.test:2222"},
                                 {{{"a.test", 7000}, {"localhost", 17000}}, {{"b.test"}, {"::1"}}},
                                 {"prod", "red", true, Profile::Password::Keychain}};
        auto connections = readConnections(kFixture).value();
        QVERIFY(connections.at(0).link == wanted);
        QCOMPARE(connections[0].seeds, (std::vector<Address>{{"cache.test", 7000}, {"::1", 7001}}));

        const Scratch scratch;
        connections[0].link.credentials.password = "s3cret";
        VERIFY_OK(writeConnections(scratch.path("copy"), connections));
        QVERIFY(readConnections(scratch.path("copy")).value().at(0).link == wanted);
        QVERIFY(!Scratch::read(scratch.path("copy")).contains("s3cret"));
    }

    void aDamagedFileIsRefused() {
        const Scratch scratch;
        const std::vector<std::array<const char*, 3>> damage{{"\"read_only\": true", "\"x\": 1", "read_only"},
                                                             {"me@bastion", "-V", "SSH destination"},
                                                             {"\"timeout\": 5", "\"timeout\": 0", "timeout"},
                                                             {":7000\"", ":70000\"", "seeds"},
                                                             {"\"version\": 1", "\"version\": 2", "version"}};
        for (const auto& [good, bad, message] : damage) {
            const std::string path = scratch.write("file", Scratch::read(kFixture).replace(good, bad));
            VERIFY_CONTAINS(errorOf(readConnections(path)), message);
        }
    }

    void connectionsAreAddedListedAndRemoved() {
        VERIFY_EXITS(cli({"status", "@prod"}), 2, "no saved connections");
        VERIFY_RUNS(
            cli({"connection", "add", "prod", "a:1,b:2", "--cacert", "ca.crt", "--read-only", "--askpass"}));
        VERIFY_EXITS(cli({"connection", "add", "prod", "a:1"}), 2, "--replace");
        VERIFY_EXITS(cli({"connection", "add", "a/b", "a:1"}), 2, "name has");
        VERIFY_EXITS(cli({"connection", "add", "toy", "demo"}), 2, "Only addresses");
        VERIFY_EXITS(cli({"connection", "list"}), 0, "read-only, TLS");
        VERIFY_EXITS(cli({"status", "@other"}), 2, "These are: prod.");

        const LinkOptions link = std::get<LiveTarget>(parseTarget("@prod", {.timeout = 9s}).value()).link;
        QCOMPARE(link.tls.caFile, QDir::current().filePath("ca.crt").toStdString());
        QVERIFY(link.tls.enabled && link.profile.readOnly && link.timeout == 9s);
        VERIFY_RUNS(cli({"connection", "remove", "@prod"}));
        QVERIFY(listConnections().value().empty());
    }
};

SLOTSCOPE_SUITE(ConnectionsTest)

} // namespace slotscope

#include "connections_test.moc"
