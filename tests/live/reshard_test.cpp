#include "app/session/session.h"
#include "app/session/state_folder.h"
#include "monitor/atomic_jobs.h"
#include "plan/move_planner.h"
#include "plan/slot_choice.h"
#include "tests/support/cli_run.h"
#include "tests/support/steady_writer.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

#include <QJsonArray>

namespace slotscope {

using namespace std::string_literals;

class ReshardTest : public QObject {
    Q_OBJECT

    /// The grants that docs/operations.md lists.
    static Command documentedUser(const ServerBuild& build) {
        QString grants = "~* +info +cluster|nodes +cluster|myid +cluster|countkeysinslot +client|setname "
                         "+cluster|getkeysinslot +memory|usage +scan "
                         "+client|list +cluster|setslot +cluster|failover +migrate +restore-asking +select "
                         "+asking +dump +del +type +hgetall +smembers";
        grants += build.name == "redis-8.8" ? " +cluster|slot-stats +cluster|migration" : "";
        grants += build.name == "valkey-9.1"
                      ? " +cluster|slot-stats +cluster|migrateslots +cluster|getslotmigrations "
                        "+cluster|cancelslotmigrations +config|get"
                      : "";
        Command command{"ACL", "SETUSER", "ops", "on", ">p w"};
        std::ranges::transform(grants.split(' '), std::back_inserter(command), &QString::toStdString);
        return command;
    }

    static std::vector<double> trueSlotBytes(LiveCluster& cluster) {
        std::vector<double> bytes(kSlotCount);
        for (int index = 0; index < cluster.size(); ++index) {
            Pipeline sizing;
            for (const Reply& key : cluster[index].call({"KEYS", "*"}).elements) {
                sizing.push_back({"MEMORY", "USAGE", key.text});
            }
            const Replies sizes = cluster[index].client().callAll(sizing);
            for (std::size_t key = 0; key < sizes.size(); ++key) {
                bytes[keySlot(sizing[key][2])] += static_cast<double>(sizes[key].integer);
            }
        }
        return bytes;
    }

private Q_SLOTS:
    void everyKindOfKeyMovesAsAnAclUserDownToTheLastSlot_data() { addServerRows(); }
    void everyKindOfKeyMovesAsAnAclUserDownToTheLastSlot() {
        FETCH_SERVER()
        const bool databases = build.name.startsWith("valkey");
        const bool atomic = databases || build.name == "redis-8.8";
        LiveCluster cluster(
            build,
            {.replicasEach = 0,
             .server = {.password = "root",
                        .arguments = databases ? QStringList{"--cluster-databases", "4"} : QStringList()}});
        for (int index = 0; index < cluster.size(); ++index) {
            QCOMPARE(cluster[index].call(documentedUser(build)).text, "OK"s);
        }
        const std::string target = "redis://ops:p%20w@" + cluster.target();
        const std::string binary("{b}\0\xff\r\n", 7);
        cluster.route({{"SET", binary, binary, "EX", "1000"},
                       {"HSET", "{b}h", "f", "1"},
                       {"RPUSH", "{b}l", "1", "2"},
                       {"SADD", "{b}s", "x"},
                       {"ZADD", "{b}z", "1", "x"},
                       {"XADD", "{b}x", "1-1", "f", "v"}});
        const Pipeline reads{
            {"GET", binary},      {"HGETALL", "{b}h"},           {"LRANGE", "{b}l", "0", "-1"},
            {"SMEMBERS", "{b}s"}, {"ZRANGE", "{b}z", "0", "-1"}, {"XRANGE", "{b}x", "-", "+"}};
        const Replies expected = cluster.route(reads);
        const auto inOtherDatabase = [&](const Command& command) {
            return cluster.ownerOf(keySlot("b"))
                .client()
                .callAll({{"SELECT", "3"}, command, {"SELECT", "0"}})[1];
        };
        QCOMPARE(databases ? inOtherDatabase({"SET", "{b}3", "three"}).text : "OK", "OK"s);
        cluster.fill(3000);

        VERIFY_RUNS(planAndApply(target, {"move", "--slots", "3290-3310", "--to", cluster[1].id()},
                                 {"--method", "classic"}));
        QVERIFY(cluster.route(reads) == expected && cluster.ownerOf(keySlot("b")).id() == cluster[1].id());
        VERIFY_EXITS(planAndApply(target, {"drain", cluster[1].id()}), 0,
                     atomic ? "Atomic migration" : "has no atomic migration");
        QVERIFY(cluster.topology().find(cluster[1].id())->slots.empty());
        QVERIFY(cluster.route(reads) == expected);
        QVERIFY(cluster.route({{"TTL", binary}})[0].integer > 900);
        QCOMPARE(databases ? inOtherDatabase({"GET", "{b}3"}).text : "three", "three"s);
        QCOMPARE(cluster.missingFromFill(3000), 0);
        QCOMPARE(cluster.checkProblems(), ""s);
    }

    void rebalancesSkewByTagsAndBySize_data() { addServerRows(); }
    void rebalancesSkewByTagsAndBySize() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        cluster.fill(60'000);
        cluster.fill(12'000, 100, "{b}"); // more than one listing takes
        cluster.fill(8'000, 100, "{f}");
        cluster.fill(4, 600'000, "{bar}"); // few but large
        const QJsonObject slots = cli({"slots", cluster.target(), "--json"}).json();
        const std::vector<double> truth = trueSlotBytes(cluster);
        for (const char* tag : {"b", "bar"}) {
            const double ratio = slots["memory"][keySlot(tag)].toDouble() / truth[keySlot(tag)];
            QVERIFY2(ratio > 0.9 && ratio < 1.4, qPrintable(QString("%1: %2").arg(tag).arg(ratio)));
        }
        QVERIFY(slots["memory_estimated"].toBool());

        const Topology before = cluster.topology();
        VERIFY_RUNS(planAndApply(cluster.target(), {"rebalance"}));
        const Topology after = cluster.topology();
        const auto bytesIn = [&](const SlotSet& set) { return sumOf(truth, set.list()); };
        const double mean = bytesIn(SlotSet::all()) / 3;
        double fullest = 0;
        double moved = 0;
        double least = 0;
        for (const Node& node : after.nodes()) {
            fullest = std::max(fullest, bytesIn(node.slots));
            moved += bytesIn(node.slots - before.find(node.id)->slots);
            least += std::max(0.0, bytesIn(before.find(node.id)->slots) - mean);
        }
        qInfo("fullest %.3f of the mean, moving %.3f of the least", fullest / mean, moved / least);
        QVERIFY(fullest <= 1.05 * mean && moved <= 1.2 * least);
        VERIFY_EXITS(cli({"plan", "rebalance", cluster.target()}), 0, "nothing to move");
    }

    void unsafePlansAreRefusedBeforeAnythingMoves() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        cluster.fill(20'000);
        const Scratch scratch;
        const std::string path = scratch.path("plan.json");
        VERIFY_RUNS(cli(
            {"plan", "move", cluster.target(), "--slots", "3000-3999", "--to", cluster[1].id(), "-o", path}));
        const auto apply = [&] { return cli({"apply", cluster.target(), path, "--yes"}); };

        cluster[0].call({"SETRANGE", "{b}private", "80000000", "x"});
        VERIFY_EXITS(apply(), 1, "Key: {b}private");
        cluster[1].call({"CONFIG", "SET", "maxmemory", "60mb"});
        VERIFY_EXITS(apply(), 1, "the target-room check failed");
        cluster[0].call({"DEL", "{b}private"});

        // The source is told to dial a port where nothing listens; only Slotscope's seed reaches the target.
        cluster[1].call({"CONFIG", "SET", "cluster-announce-port", std::to_string(freePort()),
                         "cluster-announce-bus-port", std::to_string(cluster[1].address().port + 10000)});
        const auto knowRealPort = [&] {
            return std::ranges::count_if(std::array{0, 2}, [&](int other) {
                const auto view = parseNodes(cluster[other].call({"CLUSTER", "NODES"}).text);
                return view->find(cluster[1].id())->address == cluster[1].address();
            });
        };
        waitUntil("the port is announced", [&] { return knowRealPort() == 0; });
        VERIFY_EXITS(cli({"apply", cluster[1].address().toString(), path, "--yes"}), 1,
                     "the target-link check failed");
        cluster[1].call({"CONFIG", "SET", "cluster-announce-port", "0"});
        waitUntil("the port is restored", [&] { return knowRealPort() == 2; });
        QCOMPARE(cluster.topology().find(cluster[1].id())->slots.size(), 5461);

        VERIFY_RUNS(planAndApply(cluster.target(), {"move", "--slots", "3500", "--to", cluster[2].id()}));
        VERIFY_EXITS(apply(), 1, "1 slot (3500) should be on");
        QCOMPARE(cluster.topology().find(cluster[1].id())->slots.size(), 5461);
        QCOMPARE(cluster.checkProblems(), ""s);
        for (const auto& file : std::filesystem::directory_iterator(stateFolder())) {
            QVERIFY(!Scratch::read(file.path()).contains("private"));
        }
    }

    void aCancelledAtomicJobRunsOnNeitherEnd_data() {
        QTest::addColumn<bool>("valkey");
        QTest::newRow("redis-8.8") << false;
        QTest::newRow("valkey-9.1") << true;
    }
    void aCancelledAtomicJobRunsOnNeitherEnd() {
        FETCH_SERVER()
        QFETCH(const bool, valkey);
        LiveCluster cluster(build, {.replicasEach = 0});
        cluster.fill(30'000);
        cluster[0].call({"CONFIG", "SET", "rdb-key-save-delay", "50000"});
        const auto jobsOn = [&](int node) {
            return readJobs(cluster[node].call(listJobsCommand(valkey ? Product::Valkey : Product::Redis)));
        };
        const auto session = parseTarget(cluster.target()).and_then(Session::open).value();
        const Plan plan = planMove(*session->inspect().value(), {0, 1999}, cluster[1].id()).value();
        Controls controls;
        const Outcome outcome = session->apply(
            plan, {}, controls, [&](const Progress&) { controls.cancel = !jobsOn(0).empty(); });
        QCOMPARE(outcome.kind, Outcome::Kind::Cancelled);
        for (const int end : {0, 1}) {
            waitUntil("the job has ended", [&] {
                return std::ranges::count(jobsOn(end), AtomicJob::State::Running, &AtomicJob::state) == 0;
            });
        }
        QCOMPARE(cluster.missingFromFill(30'000), 0);
    }

    void aTargetThatFillsUpStopsTheMoveAndLosesNothing() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        cluster.fill(60'000, 1000);
        cluster[1].call({"CONFIG", "SET", "maxmemory",
                         std::to_string(std::stoll(cluster[1].infoField("used_memory")) + 3'000'000)});
        VERIFY_EXITS(planAndApply(cluster.target(), {"move", "--slots", "0-2999", "--to", cluster[1].id()},
                                  {"--accept", "target-room"}),
                     1, "OOM");
        QVERIFY(cli({"status", cluster.target(), "--json"}).json()["open_slots"].toArray().size() <= 3);
        cluster[1].call({"CONFIG", "SET", "maxmemory", "0"});
        VERIFY_RUNS(planAndApply(cluster.target(), {"repair"}));
        QCOMPARE(cluster.missingFromFill(60'000), 0);
        QCOMPARE(cluster.checkProblems(), ""s);
    }

    void aMoveWaitsForAReplicaThatFallsBehind() {
        LiveCluster cluster(ServerBuild::debian(), {.primaries = 2});
        cluster.fill(20'000, 10'000);
        cluster.waitUntilSettled();
        const auto session = parseTarget(cluster.target()).and_then(Session::open).value();
        const Plan plan = planMove(*session->inspect().value(), {0, 7999}, cluster[1].id()).value();
        bool frozen = false;
        bool waited = false;
        const Outcome outcome = session->apply(plan, {}, {}, [&](const Progress& progress) {
            if (!progress.moving.empty() && !std::exchange(frozen, true)) {
                cluster[3].freeze();
            }
            if (progress.activity.starts_with("Waiting for the replicas") && !std::exchange(waited, true)) {
                cluster[3].thaw();
            }
        });
        QVERIFY2(outcome.kind == Outcome::Kind::Done && waited, outcome.message.c_str());
        QCOMPARE(cluster[1].infoField("sync_full"), "1"s);
    }

    void valkeyWithoutMasterauthMovesTheClassicWay() {
        const ServerBuild build = ServerBuild::named("valkey-9.1");
        if (build.server.isEmpty()) {
            QSKIP("This server is not installed: it needs micromamba");
        }
        LiveCluster cluster(build, {.replicasEach = 0, .server = {.password = "pw"}});
        cluster.fill(1000);
        cluster[0].call({"CONFIG", "SET", "masterauth", ""});
        const std::vector<std::string> move{"move", "--slots", "0-99", "--to", cluster[1].id()};
        VERIFY_EXITS(planAndApply("redis://:pw@" + cluster.target(), move, {"--method", "atomic"}), 1,
                     "has no masterauth");
        VERIFY_EXITS(planAndApply("redis://:pw@" + cluster.target(), move), 0, "Classic windows, because");
        QCOMPARE(cluster.missingFromFill(1000), 0);
    }

    void trafficIsSampledOrCounted_data() { addServerRows(); }
    void trafficIsSampledOrCounted() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        const std::jthread reader([address = cluster[0].address()](const std::stop_token& stop) {
            for (Client client(address); !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
                client.call({"GET", "{b}hot"});
            }
        });
        const auto hotSlotAlone = [](const QJsonObject& slots) {
            const QJsonArray traffic = slots["traffic"].toArray();
            return traffic[keySlot("b")].toDouble() > 100 &&
                   std::ranges::count(traffic.toVariantList(), QVariant(0)) == kSlotCount - 1;
        };
        QVERIFY(cli({"slots", cluster.target(), "--json"}).json()["traffic"].isNull());
        QVERIFY(cluster[0].infoField("cmdstat_monitor").empty());
        QVERIFY(hotSlotAlone(cli({"slots", cluster.target(), "--json", "--sample-traffic", "0.3"}).json()));
        VERIFY_EXITS(cli({"plan", "rebalance", cluster.target(), "--by", "load", "--sample-traffic", "0.3"}),
                     0, "Slot 3300 alone");
        if (build.name == "redis-8.8" || build.name == "valkey-9.1") {
            VERIFY_RUNS(planAndApply(cluster.target(), {"slot-stats"}));
            QVERIFY(hotSlotAlone(cli({"slots", cluster.target(), "--json"}).json()));
        }
    }
};

SLOTSCOPE_SUITE(ReshardTest)

} // namespace slotscope

#include "reshard_test.moc"
