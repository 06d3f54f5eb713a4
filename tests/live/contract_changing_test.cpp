#include "tests/live/contract_cluster.h"

namespace slotscope {

/// The commands that change a cluster, on real servers and on the simulator alike. The tests share each
/// cluster, so each has slots or nodes of its own.
class ContractChangingTest : public QObject {
    Q_OBJECT

    ContractClusters m_clusters;
    const Command m_login{"AUTH", ContractCluster::kPassword};
    const std::string m_stranger = std::string(40, 'f');

    static bool openSlot(Slot slot, Probe& source, Probe& target) {
        return !target.setSlot(slot, "IMPORTING", source).isError() &&
               !source.setSlot(slot, "MIGRATING", target).isError();
    }

private Q_SLOTS:
    void initTestCase_data() { ContractCluster::addRows(); }

    void refusesWrongSlotChanges() {
        FETCH_CLUSTER(m_clusters);
        const NodeId other = cluster[1].id();
        VERIFY_REPLIES(cluster[3],
                       {{"CLUSTER", "SETSLOT", "0", "STABLE"}, "-ERR Please use SETSLOT only with masters."});
        VERIFY_REPLIES(
            cluster[0], {{"CLUSTER", "SETSLOT", "16384", "STABLE"}, "-ERR Invalid or out of range slot"},
            {{"CLUSTER", "SETSLOT", "0", "FOO"},
             "-ERR Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP"},
            {{"CLUSTER", "SETSLOT", "0", "IMPORTING", other}, "-ERR I'm already the owner of hash slot 0"},
            {{"CLUSTER", "SETSLOT", "9000", "MIGRATING", other}, "-ERR I'm not the owner of hash slot 9000"},
            {{"CLUSTER", "SETSLOT", "0", "MIGRATING", m_stranger},
             "-ERR I don't know about node " + m_stranger},
            {{"CLUSTER", "SETSLOT", "0", "NODE", m_stranger}, "-ERR Unknown node " + m_stranger},
            {{"CLUSTER", "SETSLOT", "0", "MIGRATING", cluster[4].id()}, "-ERR Target node is not a master"},
            {{"CLUSTER", "SETSLOT", "0", "NODE", other},
             "-ERR Can't assign hashslot 0 to a different node while I still hold keys for this hash slot."},
            {{"CLUSTER", "ADDSLOTS", "9000"}, "-ERR Slot 9000 is already busy"});
    }

    // Slotscope sends these to learn whether it may run the commands.
    void refusesTrialCommandsForTheirArguments() {
        FETCH_CLUSTER(m_clusters);
        VERIFY_REPLIES(
            cluster[0], {{"CLUSTER", "SETSLOT", "-1", "STABLE"}, "-ERR Invalid or out of range slot"},
            {{"CLUSTER", "GETKEYSINSLOT", "0", "0"}, "[]"},
            {{"MIGRATE", "", "0", "", "no-database", "0", "KEYS", "slotscope-probe"},
             "-ERR value is not an integer or out of range"},
            {{"RESTORE-ASKING", "slotscope-probe", "-1", ""}, "-ERR Invalid TTL value, must be >= 0"},
            {{"RESTORE-ASKING", "foo", "-1", ""}, "-MOVED 12182 " + cluster[2].address().toString()},
            {{"CLUSTER", "FAILOVER", "PROBE"}, "-ERR syntax error"},
            {{"CLUSTER", "REPLICATE", "no-node"}, "-ERR Unknown node no-node"},
            {{"CLUSTER", "FORGET", "no-node"}, "-ERR Unknown node no-node"},
            {{"CLUSTER", "RESET", "PROBE"}, "-ERR syntax error"},
            {{"CONFIG", "GET", "slotscope-probe"}, "[]"},
            {{"CONFIG", "SET", "slotscope-probe", ""},
             "-ERR Unknown option or number of arguments for CONFIG SET - 'slotscope-probe'"});
        QVERIFY(cluster[0].call({"CLUSTER", "MEET", "no-address", "no-port"}).isError("ERR Invalid"));
        const Reply job =
            cluster[0].call({"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "-1", "-1", "NODE", "none"});
        QVERIFY(job.isError() && job.isRefusal() != cluster.isValkey());
    }

    void switchesSlotStatisticsOffAndOn() {
        FETCH_CLUSTER(m_clusters);
        const auto set = [&](const char* value) {
            return shown(cluster[2].call({"CONFIG", "SET", "cluster-slot-stats-enabled", value}));
        };
        const auto fields = [&] {
            return cluster[2]
                       .call({"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "16383", "16383"})[0][1]
                       .elements.size() /
                   2;
        };
        if (cluster.isRedis7()) {
            QVERIFY(set("no").starts_with("-ERR Unknown option"));
            return;
        }
        QCOMPARE(set("no"), "+OK");
        QCOMPARE(fields(), 1U);
        QVERIFY(set(cluster.isValkey() ? "cpu net" : "yes").starts_with("-ERR CONFIG SET failed"));
        QCOMPARE(set(cluster.isValkey() ? "yes" : "cpu net"), "+OK");
        QCOMPARE(fields(), 4U);
    }

    void setsGetsAndDeletesKeysAcrossAnOpenSlot() {
        FETCH_CLUSTER(m_clusters);
        Probe source = cluster.connect(0);
        source.call(m_login);
        Probe& target = cluster[1];
        const std::string ask = "-ASK 3300 " + target.address().toString();
        const std::string moved = "-MOVED 3300 " + source.address().toString();
        VERIFY_REPLIES(source, {{"SET", "{b}1", "one"}, "+OK"}, {{"SET", "{b}2", "two"}, "+OK"},
                       {{"GET", "{b}1"}, "$one"}, {{"GET", "{b}3"}, "nil"},
                       {{"DEL", "{b}1", "{c}1"}, "-CROSSSLOT Keys in request don't hash to the same slot"});
        VERIFY_REPLIES(cluster[3], {{"READONLY"}, "+OK"}, {{"SET", "{b}1", "x"}, moved},
                       {{"FLUSHDB"}, "-READONLY You can't write against a read only replica."});
        const Reply dumped = source.call({"DUMP", "{b}1"});
        QVERIFY(dumped != source.call({"DUMP", "{b}2"}) && openSlot(3300, source, target));
        QCOMPARE(shown(source.migrate(target.address(), {"{b}1"}, m_login)), "+OK");
        VERIFY_REPLIES(source, {{"GET", "{b}1"}, ask}, {{"SET", "{b}3", "new"}, ask},
                       {{"GET", "{b}2"}, "$two"},
                       {{"DEL", "{b}1", "{b}2"}, "-TRYAGAIN Multiple keys request during rehashing of slot"},
                       {{"DEL", "{b}2"}, ":1"});
        VERIFY_REPLIES(target, {{"GET", "{b}1"}, moved}, {{"ASKING"}, "+OK"},
                       {{"DUMP", "{b}1"}, shown(dumped)}, {{"ASKING"}, "+OK"}, {{"DEL", "{b}1"}, ":1"},
                       {{"CLUSTER", "SETSLOT", "3300", "STABLE"}, "+OK"});
        VERIFY_REPLIES(source, {{"CLUSTER", "SETSLOT", "3300", "STABLE"}, "+OK"}, {{"DEL", "{b}1"}, ":0"});
    }

    void movesASlotKeyByKey() {
        FETCH_CLUSTER(m_clusters);
        Probe& source = cluster[0];
        Probe& target = cluster[1];
        const auto keys = source.keys(1);
        const std::string refused = "-ERR Target instance replied with error: ";
        const std::string moved = "MOVED 1 " + source.address().toString();
        QCOMPARE(shown(source.migrate(target.address(), keys, m_login)), refused + moved);

        QVERIFY(openSlot(1, source, target));
        QVERIFY(source.self().markers ==
                (std::vector<Marker>{{1, Marker::Direction::Migrating, target.id()}}));
        QVERIFY(target.self().markers ==
                (std::vector<Marker>{{1, Marker::Direction::Importing, source.id()}}));
        QCOMPARE(cluster[3].self().markers.empty(), !cluster.isValkey());
        QCOMPARE(shown(source.migrate(target.address(), {keys[0]}, m_login)), "+OK");
        QCOMPARE(shown(source.migrate(target.address(), {keys[0]}, m_login)), "+NOKEY");
        VERIFY_REPLIES(source, {{"DUMP", keys[0]}, "-ASK 1 " + target.address().toString()});
        VERIFY_REPLIES(target, {{"DUMP", keys[0]}, "-" + moved}, {{"ASKING"}, "+OK"});
        QCOMPARE(target.call({"DUMP", keys[0]}).type, Reply::Type::Bulk);
        QVERIFY(
            source.migrate(target.address(), {keys[1], source.keys(0).at(0)}, m_login).isError("CROSSSLOT"));

        QCOMPARE(shown(source.migrate(target.address(), {keys[1]}, {"COPY", m_login[0], m_login[1]})), "+OK");
        QCOMPARE(shown(source.migrate(target.address(), keys, m_login)),
                 refused + "BUSYKEY Target key name already exists.");
        QVERIFY(source.keys(1) == std::vector{keys[1]});
        QCOMPARE(shown(source.migrate(target.address(), keys, {"REPLACE", "AUTH2", "default", m_login[1]})),
                 "+OK");

        QCOMPARE(shown(target.setSlot(1, "NODE", target)), "+OK");
        QCOMPARE(shown(source.setSlot(1, "NODE", target)), "+OK");
        QVERIFY(cluster.agreeOnOwner(1, 1));
        QVERIFY(source.self().markers.empty() && target.self().markers.empty());
        QCOMPARE(target.count(1), std::ssize(keys));
        QVERIFY(target.self().configEpoch > cluster[2].self().configEpoch);
    }

    void aFullNodeRefusesWritesAndKeys() {
        FETCH_CLUSTER(m_clusters);
        Probe& full = cluster[1];
        const std::string refusal = "OOM command not allowed when used memory > 'maxmemory'.";
        QVERIFY(openSlot(4, cluster[0], full));
        VERIFY_REPLIES(full, {{"CONFIG", "SET", "maxmemory", "1"}, "+OK"},
                       {{"SET", "{c}", "x"}, "-" + refusal}, {{"DEL", "{c}"}, ":0"});
        QCOMPARE(shown(cluster[0].migrate(full.address(), cluster[0].keys(4), m_login)),
                 "-ERR Target instance replied with error: " + refusal);
        QCOMPARE(full.count(4), 0);
        VERIFY_REPLIES(full, {{"CONFIG", "SET", "maxmemory", "0"}, "+OK"},
                       {{"CLUSTER", "SETSLOT", "4", "STABLE"}, "+OK"});
        VERIFY_REPLIES(cluster[0], {{"CLUSTER", "SETSLOT", "4", "STABLE"}, "+OK"});
    }

    void anLfuPolicyKeepsNoIdleTimes() {
        FETCH_CLUSTER(m_clusters);
        VERIFY_REPLIES(
            cluster[0], {{"CONFIG", "SET", "maxmemory-policy", "allkeys-lfu"}, "+OK"},
            {{"OBJECT", "IDLETIME", cluster[0].keys(0).at(0)},
             "-ERR An LFU maxmemory policy is selected, idle time not tracked. Please note that when "
             "switching between policies at runtime LRU and LFU data will take some time to adjust."},
            {{"CONFIG", "SET", "maxmemory-policy", "noeviction"}, "+OK"});
    }

    void namesTheCommandThatItDenies() {
        FETCH_CLUSTER(m_clusters);
        VERIFY_REPLIES(cluster[1], {{"FLUSHALL"},
                                    fmt::format("-NOPERM {} has no permissions to run the 'flushall' command",
                                                cluster.isRedis7() ? "this user" : "User default")});
    }

    void migrateGivesUpOnATargetThatIsGoneOrSilent() {
        FETCH_CLUSTER(m_clusters);
        const std::string key = cluster[0].keys(0).at(0);
        const auto migrate = [&](const Address& to) {
            return Command{"MIGRATE", to.host, std::to_string(to.port), key, "0", "200"};
        };
        const Address spare = cluster[ContractCluster::kSpare].address();
        cluster.freeze(ContractCluster::kSpare);
        const std::string silent = shown(cluster[0].call(migrate(spare)));
        cluster.thaw(ContractCluster::kSpare);
        QCOMPARE(silent, "-IOERR error or timeout reading to target instance");
        VERIFY_REPLIES(
            cluster[0],
            {migrate({spare.host, freePort()}), "-IOERR error or timeout writing to target instance"},
            {{"TYPE", key}, "+string"});
    }

    void migrateNeedsTheTargetsPassword() {
        FETCH_CLUSTER(m_clusters);
        const Reply reply =
            cluster[0].migrate(cluster[ContractCluster::kSpare].address(), cluster[0].keys(0));
        QCOMPARE(shown(reply), "-ERR Target instance replied with error: NOAUTH Authentication required.");
    }

    void aSourceDeletesTheKeysOfASlotThatItLoses() {
        FETCH_CLUSTER(m_clusters);
        const std::int64_t before = cluster[0].call({"DBSIZE"}).integer;
        const std::int64_t doomed = cluster[0].count(2);
        QVERIFY(doomed > 0 && openSlot(2, cluster[0], cluster[1]));
        QCOMPARE(shown(cluster[1].setSlot(2, "NODE", cluster[1])), "+OK");
        QVERIFY(cluster.agreeOnOwner(2, 1));
        QCOMPARE(cluster[0].call({"DBSIZE"}).integer, before - doomed);
        QCOMPARE(cluster[0].self().markers.empty(), cluster.isValkey());
        QCOMPARE(shown(cluster[0].setSlot(2, "NODE", cluster[1])), "+OK");
    }

    void stableStrandsTheKeysThatHaveMoved() {
        FETCH_CLUSTER(m_clusters);
        const std::int64_t before = cluster[1].call({"DBSIZE"}).integer;
        QVERIFY(openSlot(3, cluster[0], cluster[1]));
        QCOMPARE(shown(cluster[0].migrate(cluster[1].address(), cluster[0].keys(3, 2), m_login)), "+OK");
        VERIFY_REPLIES(cluster[0], {{"CLUSTER", "SETSLOT", "3", "STABLE"}, "+OK"});
        VERIFY_REPLIES(cluster[1], {{"CLUSTER", "SETSLOT", "3", "STABLE"}, "+OK"});
        QCOMPARE(cluster[1].call({"DBSIZE"}).integer, before + 2);
        QCOMPARE(cluster[1].count(3), cluster.isRedis7() || cluster.isValkey() ? 2 : 0);
    }

    void redisImportsSlotsAtomically() {
        FETCH_CLUSTER(m_clusters);
        Probe& target = cluster[1];
        const Command start{"CLUSTER", "MIGRATION", "IMPORT", "10", "11", "13", "13"};
        if (cluster.isRedis7() || cluster.isValkey()) {
            QVERIFY(target.call(start).isRefusal());
            return;
        }
        VERIFY_REPLIES(cluster[0], {start, "-ERR this node is already the owner of the slot range"});
        VERIFY_REPLIES(cluster[4], {start, "-ERR slot migration not allowed on replica."});
        const std::int64_t keys = cluster[0].count(13);
        const auto status = [&](const std::string& id) {
            return target.call({"CLUSTER", "MIGRATION", "STATUS", "ID", id})[0];
        };

        cluster.freeze(0);
        const std::string stalled = target.call(start).text;
        VERIFY_REPLIES(
            target,
            {{"CLUSTER", "MIGRATION", "IMPORT", "15", "15"}, "-ERR another ASM task is already in progress"},
            {{"CLUSTER", "MIGRATION", "IMPORT", "15", "15", "16000", "16000"},
             "-ERR slots belong to different source nodes"},
            {{"CLUSTER", "MIGRATION", "IMPORT", "16", "15"},
             "-ERR start slot number 16 is greater than end slot number 15"},
            {{"CLUSTER", "MIGRATION", "STATUS", "FOO"}, "-ERR unknown argument"});
        QVERIFY(target.call({"CLUSTER", "SETSLOT", "10", "STABLE"})
                    .isError("ERR Slot 10 is currently in an active atomic"));
        VERIFY_REPLIES(target, {{"CLUSTER", "MIGRATION", "CANCEL", "ALL"}, ":1"});
        cluster.thaw(0);
        QCOMPARE(status(stalled).field("state").text, "canceled");

        const std::string id = target.call(start).text;
        QVERIFY(cluster.eventually([&] { return status(id).field("state").text == "completed"; }));
        QCOMPARE(status(id).field("slots").text, "10-11 13-13");
        QCOMPARE(status(id).field("source").text, cluster[0].id());
        QCOMPARE(target.call({"CLUSTER", "MIGRATION", "STATUS", "ALL"})[0].field("id").text, id);
        QVERIFY(cluster.agreeOnOwner(13, 1));
        QCOMPARE(target.count(13), keys);
    }

    void valkeyExportsSlotsAtomically() {
        FETCH_CLUSTER(m_clusters);
        Probe& source = cluster[0];
        const NodeId target = cluster[1].id();
        const Command start{"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "10", "11", "13", "13", "NODE", target};
        if (!cluster.isValkey()) {
            QVERIFY(source.call(start).isRefusal());
            return;
        }
        VERIFY_REPLIES(cluster[2], {start, "-ERR Slots are not served by this node."});
        VERIFY_REPLIES(cluster[3], {start, "-ERR Slot migration can only be used on primary nodes."});
        const std::int64_t keys = source.count(13);
        const auto newest = [&] { return source.call({"CLUSTER", "GETSLOTMIGRATIONS"})[0]; };

        cluster.freeze(1);
        VERIFY_REPLIES(source, {{"CLUSTER", "CANCELSLOTMIGRATIONS"}, "-ERR No migrations ongoing"},
                       {{"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "5000", "6000", "NODE", target},
                        "-ERR Requested slots span multiple shards"},
                       {{"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "16", "15", "NODE", target},
                        "-ERR Start slot number 16 is greater than end slot number 15."},
                       {{"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "15", "15", "NODE", m_stranger},
                        "-ERR Unknown node name: " + m_stranger},
                       {start, "+OK"}, {start, "-ERR I am already migrating slot 10."},
                       {{"CLUSTER", "SETSLOT", "0", "STABLE"}, "-ERR Slot export in progress."},
                       {{"CLUSTER", "CANCELSLOTMIGRATIONS"}, "+OK"});
        cluster.thaw(1);
        QCOMPARE(newest().field("state").text, "cancelled");

        VERIFY_REPLIES(source, {start, "+OK"});
        QVERIFY(cluster.eventually([&] { return newest().field("state").text == "success"; }));
        QCOMPARE(newest().field("slot_ranges").text, "10-11 13-13");
        QCOMPARE(newest().field("operation").text, "EXPORT");
        QCOMPARE(newest().field("target_node").text, target);
        QVERIFY(cluster.agreeOnOwner(13, 1));
        QCOMPARE(cluster[1].count(13), keys);
        QCOMPARE(source.count(13), 0);
    }

    void failsOver() {
        FETCH_CLUSTER(m_clusters);
        VERIFY_REPLIES(cluster[2],
                       {{"CLUSTER", "FAILOVER"}, "-ERR You should send CLUSTER FAILOVER to a replica"});
        VERIFY_REPLIES(cluster[5], {{"CLUSTER", "FAILOVER", "FOO"}, "-ERR syntax error"},
                       {{"CLUSTER", "FAILOVER"}, "+OK"});
        QVERIFY(cluster.agreeOnOwner(16383, 5));
        QCOMPARE(cluster[2].self().primaryId, cluster[5].id());
        QCOMPARE(cluster[2].info().field("role"), "slave");
        VERIFY_REPLIES(cluster[2], {{"CLUSTER", "FAILOVER", "TAKEOVER"}, "+OK"});
        QVERIFY(cluster[2].self().slots.contains(16383));
        QVERIFY(cluster.agreeOnOwner(16383, 2));
    }

    void onRedisAnImporterMissesItsSourcesFailoverAndGoesDown() {
        FETCH_CLUSTER(m_clusters);
        Probe& importer = cluster[1];
        const auto isUp = [&] {
            return importer.call({"CLUSTER", "INFO"}).text.starts_with("cluster_state:ok");
        };
        QVERIFY(cluster.eventually([&] { return cluster[5].info().field("master_link_status") == "up"; }));
        QVERIFY(openSlot(16000, cluster[2], importer));
        const NodeId former = cluster[2].id();
        const NodeId heir = cluster[5].id();
        const auto heirHas = [&](Slot slot) { return importer.view().find(heir)->slots.contains(slot); };
        cluster.freeze(2);
        VERIFY_REPLIES(cluster[5], {{"CLUSTER", "FAILOVER", "TAKEOVER"}, "+OK"});
        QVERIFY(cluster.eventually([&] { return heirHas(16383) && importer.view().find(former)->failed; }));
        const auto whileDead =
            std::pair(heirHas(16000), cluster.eventually([&] { return isUp() == cluster.isValkey(); }));
        cluster.thaw(2);
        QCOMPARE(whileDead, std::pair(cluster.isValkey(), true));
        // From Redis 8, a primary that steps down hands on the slots that are still in its name.
        QVERIFY(cluster.eventually([&] { return importer.view().find(former)->isReplica(); }));
        QCOMPARE(heirHas(16000), !cluster.isRedis7());
        importer.setSlot(16000, "NODE", cluster[5]);
        for (const int end : {1, 5}) {
            VERIFY_REPLIES(cluster[end], {{"CLUSTER", "SETSLOT", "16000", "STABLE"}, "+OK"});
        }
        QVERIFY(cluster.eventually(isUp));
    }

    void refusesWrongMembershipChanges() {
        FETCH_CLUSTER(m_clusters);
        const NodeId self = cluster[0].id();
        VERIFY_REPLIES(
            cluster[0],
            {{"CLUSTER", "MEET", "localhost", "7314"}, "-ERR Invalid node address specified: localhost:7314"},
            {{"CLUSTER", "MEET", "127.0.0.1", "x"},
             cluster.isRedis7() ? "-ERR Invalid TCP base port specified: x"
                                : "-ERR Invalid base port specified: x"},
            {{"CLUSTER", "REPLICATE", m_stranger}, "-ERR Unknown node " + m_stranger},
            {{"CLUSTER", "REPLICATE", self}, "-ERR Can't replicate myself"},
            {{"CLUSTER", "REPLICATE", cluster[4].id()}, "-ERR I can only replicate a master, not a replica."},
            {{"CLUSTER", "REPLICATE", cluster[1].id()},
             "-ERR To set a master the node must be empty and without assigned slots."},
            {{"CLUSTER", "FORGET", m_stranger}, "-ERR Unknown node " + m_stranger},
            {{"CLUSTER", "FORGET", self}, "-ERR I tried hard but I can't forget myself..."},
            {{"CLUSTER", "RESET"}, "-ERR CLUSTER RESET can't be called with master nodes containing keys"});
        VERIFY_REPLIES(cluster[3], {{"CLUSTER", "FORGET", self}, "-ERR Can't forget my master!"});
    }

    void aNodeJoinsIsEmptiedAndLeaves() {
        FETCH_CLUSTER(m_clusters);
        Probe& spare = cluster[ContractCluster::kSpare];
        const NodeId id = spare.id();
        for (int member = 0; member < ContractCluster::kSpare; ++member) {
            const Address& address = cluster[member].address();
            VERIFY_REPLIES(spare, {{"CLUSTER", "MEET", address.host, std::to_string(address.port)}, "+OK"});
            QVERIFY(cluster.eventually([&] { return cluster[member].view().find(id) != nullptr; }));
        }
        QVERIFY(cluster.eventually([&] {
            return spare.call({"CLUSTER", "INFO"}).text.starts_with("cluster_state:ok");
        }));

        for (const auto& [from, to] : {std::pair{0, ContractCluster::kSpare}, {ContractCluster::kSpare, 0}}) {
            QVERIFY(openSlot(5, cluster[from], cluster[to]));
            QCOMPARE(shown(cluster[from].migrate(cluster[to].address(), cluster[from].keys(5), m_login)),
                     "+OK");
            QCOMPARE(shown(cluster[to].setSlot(5, "NODE", cluster[to])), "+OK");
            cluster[from].setSlot(5, "NODE", cluster[to]);
            QVERIFY(cluster.agreeOnOwner(5, to));
        }
        QVERIFY(cluster.eventually([&] { return spare.self().primaryId == cluster[0].id(); }));

        VERIFY_REPLIES(cluster[1], {{"CLUSTER", "FORGET", id}, "+OK"},
                       {{"CLUSTER", "FORGET", id}, cluster.isRedis7() ? "-ERR Unknown node " + id : "+OK"});
        QVERIFY(cluster[1].view().find(id) == nullptr);
        VERIFY_REPLIES(spare, {{"CLUSTER", "RESET", "HARD"}, "+OK"}, {{"DBSIZE"}, ":0"});
        QCOMPARE(spare.view().nodes.size(), 1U);
        QVERIFY(spare.id() != id && spare.self().isPrimary());
    }
};

SLOTSCOPE_SUITE(ContractChangingTest)

} // namespace slotscope

#include "contract_changing_test.moc"
