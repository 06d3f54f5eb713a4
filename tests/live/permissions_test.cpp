#include "app/session/round_feed.h"
#include "tests/live/reach.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace slotscope {

using namespace std::string_literals;

class PermissionsTest : public QObject {
    Q_OBJECT

    static CliRun test(const std::string& target, const Words& options = {}) {
        return cli(joined({"connection", "test", target, "--json"}, options));
    }

private Q_SLOTS:
    void theDocumentedUsersAreEnough_data() { addServerRows(); }
    void theDocumentedUsersAreEnough() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0, .server = {.password = "admin"}});
        cluster.fill(2000);
        const LiveServer& spare = cluster.addSpare();
        for (int index = 0; index < cluster.size(); ++index) {
            addDocumentedUsers(cluster[index], build, "pw");
        }
        const std::string looking = "redis://monitor:pw@" + cluster.target();
        const std::string operating = "redis://operator:pw@" + cluster.target();
        VERIFY_RUNS(test(looking));
        VERIFY_RUNS(test(operating, {"--operate"}));
        VERIFY_RUNS(cli({"watch", looking, "--count", "2"}));
        QVERIFY(cli({"slots", looking, "--json"}).json()["memory"].isArray());
        VERIFY_EXITS(cli({"check", looking}), 1, "no-replica");
        VERIFY_RUNS(planAndApply(operating,
                                 {"add-node", spare.address().toString(), "--replica-of", cluster[0].id()}));
        VERIFY_RUNS(planAndApply(operating, {"remove-node", spare.id()}));
        for (int index = 0; index < cluster.size(); ++index) {
            QCOMPARE(cluster[index].infoField("errorstat_NOPERM"), ""s);
        }
        VERIFY_EXITS(test(looking, {"--operate"}), 1, "+cluster|setslot");
        QCOMPARE(cluster.missingFromFill(2000), 0);
    }

    void theNamedGrantsRestoreEverything_data() { addServerRows(); }
    void theNamedGrantsRestoreEverything() {
        FETCH_SERVER()
        LiveServer server(build);
        server.call({"ACL", "SETUSER", "few", "on", ">pw"});
        const std::string target = "redis://few:pw@" + server.address().toString();
        // One round finds the commands, the next the keys and what depends on the server's version.
        for (int round = 0; round < 2; ++round) {
            const QJsonObject report = test(target, {"--operate"}).json();
            QCOMPARE(report["failed_step"], "permissions");
            for (const auto& missing : report["missing"].toArray()) {
                QVERIFY(!missing.toObject()["feature"].toString().isEmpty());
                const std::string grant = missing.toObject()["grant"].toString().toStdString();
                QCOMPARE(server.call({"ACL", "SETUSER", "few", grant}).text, "OK"s);
            }
        }
        VERIFY_RUNS(test(target, {"--operate"}));
    }

    void refusedCommandsAreNotRepeated_data() { addServerRows(); }
    void refusedCommandsAreNotRepeated() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.primaries = 1, .replicasEach = 0});
        cluster.fill(500);
        const std::vector<Words> grants{{}, {"+info"}, {"+info", "+cluster|countkeysinslot"}};
        std::vector<std::shared_ptr<Session>> sessions;
        std::vector<RoundFeed> feeds;
        for (const Words& grant : grants) {
            const std::string user = std::to_string(sessions.size());
            cluster[0].call(joined({"ACL", "SETUSER", user, "on", ">pw", "+cluster|nodes"}, grant));
            sessions.push_back(Session::open(LiveTarget{{cluster[0].address()}, {{user, "pw"}}}).value());
            feeds.emplace_back(*sessions.back(), 100ms);
        }
        // Six seconds hold a turn of everything but the settings, which are read at once.
        const auto refusalsAfterAWhile = [&] {
            for (int round = 0; round < 60; ++round) {
                feeds.back().next();
            }
            return cluster[0].infoField("errorstat_NOPERM");
        };
        const std::string early = refusalsAfterAWhile();
        VERIFY_CONTAINS(early, "count=");
        QCOMPARE(refusalsAfterAWhile(), early);
        for (std::size_t index = 0; index < feeds.size(); ++index) {
            const StatePtr state = feeds[index].next().state;
            QVERIFY(state->statuses.at(0).up());
            QCOMPARE(state->statuses[0].info() != nullptr, index > 0);
            QCOMPARE(state->slots.keys.sum(SlotSet::all()), index == 2 ? Figure(500) : std::nullopt);
        }
    }

    void theFailedStepIsNamed() {
        const LiveServer guarded(ServerBuild::debian(), {.password = "pw"});
        const LiveServer alone(ServerBuild::debian(), {.clusterEnabled = false});
        const LiveServer renamed(ServerBuild::debian(),
                                 {.arguments = {"--rename-command", "SLOWLOG", "hidden"}});
        const std::string closed = fmt::format("127.0.0.1:{}", freePort());
        // A label this long cannot be looked up, so no query leaves the machine.
        const std::vector<std::pair<std::string, const char*>> faults{
            {std::string(70, 'x') + ".invalid", "name"},
            {closed, "tcp"},
            {guarded.address().toString(), "login"},
            {"redis://:wrong@" + guarded.address().toString(), "login"},
            {closed + "," + guarded.address().toString(), "login"},
            {alone.address().toString(), "cluster-mode"}};
        for (const auto& [target, step] : faults) {
            const CliRun run = test(target);
            QCOMPARE(run.json()["failed_step"], step);
            QCOMPARE(run.json()["steps"].toArray().last().toObject()["result"], "not tried");
            QCOMPARE(run.status, 2);
        }
        VERIFY_EXITS(cli({"connection", "test", renamed.address().toString()}), 1, "renamed or absent");
    }
};

SLOTSCOPE_SUITE(PermissionsTest)

} // namespace slotscope

#include "permissions_test.moc"
