#include "app/session/target.h"
#include "tests/support/cli_run.h"
#include "tests/support/live_server.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace slotscope {

using namespace std::string_literals;

class CliTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void keyslotTakesKeysAsTyped() {
        QCOMPARE(cli({"keyslot", "foo", "[a,b]", "", "{foo}x"}).out,
                 fmt::format("12182\n{}\n0\n12182\n", keySlot("[a,b]")));
        QCOMPARE(cli({"keyslot", "--", "-x"}).out, fmt::format("{}\n", keySlot("-x")));
        QCOMPARE(cli({"keyslot"}).status, 2);
    }

    void aSnapshotOfTheDemoAnswersLikeIt() {
        VERIFY_RUNS(cli({"snapshot", "demo", "-o", m_scratch.path("demo.json")}));
        const QJsonObject status = cli({"status", m_scratch.path("demo.json"), "--json"}).json();
        QCOMPARE(status["nodes"].toArray().size(), 6);
        QCOMPARE(status["keys"], cli({"status", "demo", "--json"}).json()["keys"]);
        const QJsonObject slots = cli({"slots", m_scratch.path("demo.json"), "--json"}).json();
        QCOMPARE(slots["traffic"].toArray().size(), kSlotCount);
        QCOMPARE(slots["memory_estimated"], false);
        QCOMPARE(std::ranges::count(cli({"slots", m_scratch.path("demo.json"), "--csv"}).out, '\n'),
                 kSlotCount + 1);
    }

    void watchPrintsALineAnInterval() {
        const CliRun run = cli({"watch", "demo", "--count", "3", "--interval", "0.2", "--json"});
        QCOMPARE(std::ranges::count(run.out, '\n'), 3);
        QVERIFY(run.json()["poll_ms"].toDouble() > 0 && run.json()["nodes"][0]["ops_per_sec"].toDouble() > 0);
    }

    void applyAsksFirstAndNamesTheCluster() {
        const std::string plan = m_scratch.path("plan.json");
        VERIFY_RUNS(cli({"plan", "move", "demo", "--slots", "0-1", "--to", "192.0.2.12:6379", "-o", plan}));
        VERIFY_EXITS(cli({"apply", "demo", plan}, "\n"), 1, "Apply this plan to feature-store?");
        VERIFY_EXITS(cli({"apply", "demo", plan}, "Y\r\n"), 0, "No key is left behind");
    }

    void badInputGetsOneSentence() {
        const std::string closed = fmt::format("127.0.0.1:{}", freePort());
        const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
            {{"status", closed}, "connection refused"},
            {{"status", "demo:nope"}, "feature-store"},
            {{"status", "host:99999"}, "not an address"},
            {{"status", m_scratch.write("cut.json", "{\"format\":")}, "damaged"},
            {{"status", "demo", "--timeout", "0"}, "--timeout"},
            {{"status", "demo", "-a", "hunter2"}, "no option -a"},
            {{"status", "redis://:hunter2/x@127.0.0.1"}, "percent-encode"},
            {{"status", "bob:hunter2/x@127.0.0.1"}, "cannot hold an @"},
            {{"bogus"}, "status, watch"},
            {{"snapshot", "demo", "-o", "-"}, "not an ordinary file"},
            {{"plan", "move", closed, "--slots", "9-1", "--to", "x"}, "not a slot range"},
            {{"plan", "move", "demo", "--slots", "1", "--to", "nobody"}, "No node"},
            {{"apply", closed, m_scratch.path("absent.json")}, "Cannot read"},
        };
        for (const auto& [words, part] : cases) {
            const CliRun run = cli(words);
            VERIFY_EXITS(run, 2, part);
            QCOMPARE(std::ranges::count(run.out + run.err, '\n'), 1);
            QVERIFY(run.err.find("hunter2") == std::string::npos);
        }
    }

    void targetsAreReadAsDocumented() {
        const auto url = std::get<LiveTarget>(parseTarget("valkey://ops:p%40ss@[::1]:7000/0").value());
        QCOMPARE(url.seeds, (std::vector<Address>{{"::1", 7000}}));
        QCOMPARE(url.link.credentials.user + " " + url.link.credentials.password, "ops p@ss"s);
        QCOMPARE(std::get<LiveTarget>(parseTarget("a:1, b").value()).seeds,
                 (std::vector<Address>{{"a", 1}, {"b", 6379}}));
        QCOMPARE(std::get<LiveTarget>(parseTarget("redis://ops@a:1", {{.password = "pw"}}).value())
                     .link.credentials.user,
                 "ops"s);
        QVERIFY(std::holds_alternative<FileTarget>(parseTarget("-").value()));
        QVERIFY(std::get<LiveTarget>(parseTarget("rediss://a:1").value()).link.tls.enabled);
    }
};

SLOTSCOPE_SUITE(CliTest)

} // namespace slotscope

#include "cli_test.moc"
