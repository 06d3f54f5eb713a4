#include "app/session/round_feed.h"
#include "tests/support/clinic.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QJsonArray>

namespace slotscope {

using namespace std::string_literals;

class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHealthyClusterGivesNoWarning_data() { addServerRows(); }
    void aHealthyClusterGivesNoWarning() {
        FETCH_SERVER()
        LiveCluster cluster(build);
        VERIFY_RUNS(cli({"check", cluster.target()}));
        cluster.fill(60'000);
        cluster.waitUntilSettled();
        const auto idleTime = [&] {
            return cluster.ownerOf(keySlot("key:1")).call({"OBJECT", "IDLETIME", "key:1"}).integer;
        };
        waitUntil("a key is idle", [&] { return idleTime() >= 2; });
        const Observation idle = checkUp(cluster);
        QCOMPARE(alarmsIn(*idle.diagnosis), ""s);
        QCOMPARE(rulingOn(*idle.diagnosis, "shared-host"), "info"s);
        QCOMPARE(rulingOn(*idle.diagnosis, "memory-full-soon"), "not checked"s);
        QCOMPARE(rulingOn(*idle.diagnosis, "big-key"), "passed"s);
        QCOMPARE(rulingOn(*idle.diagnosis, "config-drift"), "passed"s);
        QCOMPARE(idle.state->slots.sample->coverage, 1.0);
        QCOMPARE(idle.state->statuses[0].rates->ops, 0.0);
        QVERIFY(idleTime() >= 3);

        // The survey's own lookups must not pass for hits.
        const Load hits(Load::spread(cluster, {"GET", "key:"}, 300));
        const Load misses(Load::spread(cluster, {"GET", "absent:"}, 100));
        const Load writes(Load::spread(cluster, {"SET", "key:", "v"}, 150));
        const Observation loaded = checkUp(cluster);
        QCOMPARE(alarmsIn(*loaded.diagnosis), ""s);
        QCOMPARE(rulingOn(*loaded.diagnosis, "idle-replicas"), "info"s);
        QCOMPARE(rulingOn(*loaded.diagnosis, "low-hit-rate"), "passed"s);
        const Rates& rates = *loaded.state->statusOf(cluster[0].id()).rates;
        QVERIFY2(std::abs(*rates.lookups / rates.reads - 1) < 0.01,
                 std::to_string(*rates.lookups / rates.reads).c_str());
    }

    void seesWhatIsInTheKeys_data() { addServerRows(); }
    void seesWhatIsInTheKeys() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        cluster.fill(80'000);
        cluster.fill(2000, 100, "{london}:");
        plantHash(cluster, "{alone}", 6);
        Diagnosis diagnosis = *checkUp(cluster).diagnosis;
        QCOMPARE(alarmsIn(diagnosis), "no-replica"s);

        cluster.fill(20'000, 100, "{london}:");
        plantHash(cluster, "{alone}", 50);
        const CliRun run = cli({"check", cluster.target(), "--json", "--ignore", "no-replica"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "20.0% of all keys: {london}");
        VERIFY_CONTAINS(run.out, R"("keys":["{alone}"])");
        QVERIFY(run.out.find("memory-skew") == std::string::npos);
        QCOMPARE(run.json()["muted"][0]["code"].toString(), "no-replica");
        VERIFY_RUNS(cli({"check", cluster.target(), "--fail-on", "critical"}));

        cluster.route({{"HGETALL", "{alone}"}, {"HGETALL", "{alone}"}, {"HGETALL", "{alone}"}});
        diagnosis = *checkUp(cluster).diagnosis;
        QVERIFY(diagnosis.find("slow-commands") != nullptr);
        QVERIFY(diagnosis.find("slow-commands")->slots.contains(keySlot("alone")));

        const auto session = Session::open(parseTarget(cluster.target()).value()).value();
        session->setSurveyPaused(true);
        RoundFeed feed(*session);
        feed.next();
        session->inspectSlot(keySlot("key:7"));
        waitUntil("the slot is inspected",
                  [&] { return feed.next().state->slots.sample->slots.contains(keySlot("key:7")); });
        cluster.ownerOf(keySlot("alone")).call({"FLUSHDB", "SYNC"});
        waitUntil("the flush is on the charts", [&] {
            return std::ranges::count(feed.next().timeline.events(), Event::Kind::Flush, &Event::kind) == 1;
        });
        QCOMPARE(rulingOn(*checkUp(cluster).diagnosis, "blocking-flush"), "warning"s);
    }

    void aBigKeyCannotHideInACrowdedSlot() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        cluster.fill(60'000, 100, "{london}:");
        QVERIFY(checkUp(cluster).state->slots.sample->coverage < 0.5);
        plantHash(cluster, "{london}:fans", 15);
        const Observation seen = checkUp(cluster);
        QCOMPARE(rulingOn(*seen.diagnosis, "big-key"), "warning"s);
        VERIFY_CONTAINS(seen.diagnosis->find("big-key")->message(), "{london}:fans");
    }

    void seesWhatClientsDo() {
        LiveCluster cluster(ServerBuild::debian());
        const Address first = cluster[0].address();
        {
            const Load load({{first, Pipeline(100, {"GET", "{b}"})},
                             {first, {{"MGET", "b", "f"}}},
                             {first, Pipeline(30, {"GET", "a"})}});
            const Diagnosis diagnosis = *checkUp(cluster).diagnosis;
            QCOMPARE(alarmsIn(diagnosis), "load-skew,crossslot-errors,redirect-storm"s);
            QCOMPARE(rulingOn(diagnosis, "low-hit-rate"), "info"s);
            QCOMPARE(rulingOn(diagnosis, "hot-slot"), "not checked"s);
        }
        // The errors stay in the counters, and no longer count.
        QCOMPARE(alarmsIn(*checkUp(cluster).diagnosis), ""s);

        onEveryNode(cluster, {"CONFIG", "SET", "maxclients", "100"});
        std::vector<Client> clients;
        for (const int count : {60, 75}) {
            while (std::ssize(clients) < count) {
                clients.emplace_back(first).call({"PING"});
            }
            QCOMPARE(alarmsIn(*checkUp(cluster).diagnosis), count == 60 ? ""s : "clients-near-limit"s);
        }
        cluster[0].call({"CONFIG", "SET", "maxclients", "50"});
        const CliRun full = cli({"check", cluster[1].address().toString()});
        VERIFY_EXITS(full, 1, "is at maxclients");
        QVERIFY(full.out.find("node-down") == std::string::npos);
    }

    void seesAHotSlotWhereServersCountTraffic() {
        const ServerBuild build = ServerBuild::named("valkey-9.1");
        if (build.server.isEmpty()) {
            QSKIP("This server is not installed: it needs micromamba");
        }
        LiveCluster cluster(build, {.server = {.arguments = {"--cluster-slot-stats-enabled", "yes",
                                                             "--cluster-databases", "4"}}});
        cluster.fill(30'000);
        const Load even(Load::spread(cluster, {"GET", "key:"}, 300));
        QCOMPARE(rulingOn(*checkUp(cluster).diagnosis, "hot-slot"), "passed"s);
        const Load hot({{cluster.ownerOf(keySlot("key:1")).address(), Pipeline(400, {"GET", "key:1"})}});
        Client(cluster[0].address()).callAll({{"SELECT", "2"}, {"SET", "b", "v"}});
        const Diagnosis diagnosis = *checkUp(cluster).diagnosis;
        QCOMPARE(alarmsIn(diagnosis), "hot-slot,non-default-db"s);
        QVERIFY(diagnosis.find("hot-slot")->slots.contains(keySlot("key:1")));

        LiveServer older(ServerBuild::debian());
        cluster[0].call({"CLUSTER", "MEET", older.address().host, std::to_string(older.address().port)});
        waitUntil("the versions differ",
                  [&] { return rulingOn(*checkUp(cluster).diagnosis, "version-drift") == "warning"; });
    }

    void seesAScriptThatHoldsANodeAndSkewWithoutTags() {
        LiveCluster cluster(ServerBuild::debian());
        const Topology topology = cluster.topology();
        Pipeline values;
        for (int key = 0; values.size() < 400; ++key) {
            if (const std::string name = fmt::format("blob:{}", key);
                topology.ownerOf(keySlot(name))->id == cluster[2].id()) {
                values.push_back({"SET", name, std::string(100'000, 'v')});
            }
        }
        cluster.route(values);
        cluster.waitUntilSettled();
        QCOMPARE(alarmsIn(*checkUp(cluster).diagnosis), "memory-skew"s);

        cluster[1].call({"CONFIG", "SET", "lua-time-limit", "50"});
        const std::jthread script([address = cluster[1].address()] {
            Client(address).call({"EVAL", "while true do end", "0"});
        });
        waitUntil("it is busy", [&] { return cluster[1].call({"PING"}).isError("BUSY"); });
        const CliRun run = cli({"check", cluster.target()});
        cluster[1].call({"SCRIPT", "KILL"});
        VERIFY_EXITS(run, 1, "is held by a script, with 5,461 slots");
    }

    void lookingSparesAFullCache() {
        LiveCluster cluster(
            ServerBuild::debian(),
            {.replicasEach = 0,
             .server = {.arguments = {"--maxmemory", "8mb", "--maxmemory-policy", "allkeys-lru"}}});
        // The first use of each command makes the server allocate a latency histogram for good.
        cluster.fill(1000);
        checkUp(cluster);
        const auto evictedBy = [&](const std::function<void()>& look) {
            cluster.fill(150'000);
            const std::int64_t keys = cluster.keyCount();
            look();
            return keys - cluster.keyCount();
        };
        // A connection's own buffers are the least that any look costs.
        const std::int64_t least = evictedBy([&] { cli({"status", cluster.target()}); });
        Observation seen;
        const std::int64_t evicted = evictedBy([&] { seen = checkUp(cluster); });
        qInfo("a check evicted %lld keys, and a single poll %lld", static_cast<long long>(evicted),
              static_cast<long long>(least));
        QVERIFY(least > 0 && evicted < 2 * least);
        QCOMPARE(rulingOn(*seen.diagnosis, "evictions"), "passed"s);
        QCOMPARE(rulingOn(*seen.diagnosis, "big-key"), "passed"s);
    }

    void seesMemoryRunOut() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        const std::string dump = cluster.route({{"SET", "x", std::string(4000, 'v')}, {"DUMP", "x"}})[1].text;
        Pipeline restores;
        for (int key = 0; key < 9000; ++key) {
            restores.push_back({"RESTORE", fmt::format("old:{}", key), "0", dump, "IDLETIME",
                                key % 4 == 0 ? "0" : "200000"});
        }
        cluster.route(restores);
        const auto limitTo = [&](double fill) {
            onEveryNode(cluster,
                        {"CONFIG", "SET", "maxmemory",
                         fmt::format("{:.0f}", std::stod(cluster[0].infoField("used_memory")) / fill)});
        };
        limitTo(0.7);
        Diagnosis diagnosis = *checkUp(cluster).diagnosis;
        QCOMPARE(alarmsIn(diagnosis), "no-replica"s);
        VERIFY_CONTAINS(diagnosis.find("cold-keys")->title, "≈ 75.0% of the memory");
        limitTo(0.88);
        QCOMPARE(alarmsIn(*checkUp(cluster).diagnosis), "no-replica,memory-near-limit"s);

        onEveryNode(cluster, {"CONFIG", "SET", "maxmemory-policy", "allkeys-random"});
        limitTo(1);
        const Load writes(Load::spread(cluster, {"SET", "new:", std::string(4000, 'v')}, 2000));
        diagnosis = *checkUp(cluster).diagnosis;
        QCOMPARE(alarmsIn(diagnosis), "no-replica"s);
        QCOMPARE(rulingOn(diagnosis, "evictions"), "info"s);
    }

    void forecastsAFillingShard() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        onEveryNode(cluster, {"CONFIG", "SET", "maxmemory", "200mb"});
        const Load growth({{cluster[0].address(), {{"RPUSH", "b", std::string(2000, 'v')}}}});
        const auto session = Session::open(parseTarget(cluster.target()).value()).value();
        RoundFeed feed(*session);
        Observation seen;
        waitUntil(
            "there is a forecast",
            [&] {
                seen = feed.next();
                return seen.diagnosis->find("memory-full-soon") != nullptr;
            },
            90s);
        QCOMPARE(seen.diagnosis->find("memory-full-soon")->nodes, std::vector{cluster[0].id()});
    }

    void seesABrokenSetup() {
        LiveCluster cluster(ServerBuild::debian(),
                            {.server = {.arguments = {"--enable-protected-configs", "yes"}}});
        const auto alarms = [&] { return alarmsIn(*checkUp(cluster).diagnosis); };
        cluster[4].call({"CONFIG", "SET", "cluster-node-timeout", "20000"});
        cluster[0].call({"CLUSTER", "SETSLOT", "5", "MIGRATING", cluster[1].id()});
        cluster[3].call({"CLIENT", "PAUSE", "60000", "WRITE"});
        cluster.route({{"SET", "f", "v"}, {"SET", "b", std::string(3'000'000, 'v')}});
        // A folder in the way of the finished file.
        cluster[5].call({"CONFIG", "SET", "dbfilename", "."});
        cluster[5].call({"BGSAVE"});
        waitUntil("the save has failed",
                  [&] { return cluster[5].infoField("rdb_last_bgsave_status") == "err"; });
        QCOMPARE(alarms(), "open-slot,replication-lag,config-drift,persistence-failing"s);

        for (const auto* code : {"open-slot", "replication-lag", "Config-Drift", "persistence-failing"}) {
            VERIFY_RUNS(cli({"mute", cluster[2].address().toString(), code}));
        }
        VERIFY_RUNS(cli({"check", cluster.target()}));
        VERIFY_EXITS(cli({"mute", cluster.target(), "open-slots"}), 2, "not a finding code");
        VERIFY_RUNS(cli({"mute", cluster.target(), "open-slot", "--undo"}));
        VERIFY_EXITS(cli({"check", cluster.target()}), 1, "1 slot left open: 5");
    }

    void seesNodesAndSlotsGo() {
        LiveCluster cluster(ServerBuild::debian());
        const auto alarms = [&] { return alarmsIn(*checkUp(cluster).diagnosis); };
        VERIFY_RUNS(cli({"label", cluster.target(), cluster[0].id(), "--host", "rack-1"}));
        VERIFY_RUNS(cli({"label", cluster.target(), cluster[3].id(), "--host", "rack-1"}));
        QCOMPARE(alarms(), "shared-host"s);
        cluster[1].call({"CLUSTER", "DELSLOTS", "6000"});
        QCOMPARE(alarms(), "uncovered-slots,views-disagree,shared-host"s);
        cluster[2].kill();
        QCOMPARE(alarms(), "node-down,uncovered-slots,views-disagree,shared-host"s);
    }

    void aUserWithFewRightsIsToldWhatWasNotChecked() {
        LiveCluster cluster(ServerBuild::debian());
        cluster.fill(3000);
        onEveryNode(cluster, {"ACL", "SETUSER", "mon", "on", ">pw", "+info", "+cluster|nodes",
                              "+cluster|countkeysinslot"});
        const Diagnosis diagnosis = *checkUp(cluster, {{"mon", "pw"}}).diagnosis;
        QCOMPARE(alarmsIn(diagnosis), ""s);
        for (const auto* code :
             {"big-key", "hash-tag-skew", "cold-keys", "slow-commands", "blocking-flush", "config-drift"}) {
            QCOMPARE(rulingOn(diagnosis, code), "not checked"s);
            VERIFY_CONTAINS(std::ranges::find(diagnosis.unchecked, code, &UncheckedRule::code)->reason, " +");
        }
    }
};

SLOTSCOPE_SUITE(FindingsTest)

} // namespace slotscope

#include "findings_test.moc"
