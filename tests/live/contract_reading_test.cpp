#include "cluster/topology.h"
#include "tests/live/contract_cluster.h"

namespace slotscope {

/// The commands that only look, on real servers and on the simulator alike.
class ContractReadingTest : public QObject {
    Q_OBJECT

    ContractClusters m_clusters;

private Q_SLOTS:
    void initTestCase_data() { ContractCluster::addRows(); }

    void logsIn() {
        FETCH_CLUSTER(m_clusters);
        Probe node = cluster.connect(0);
        VERIFY_REPLIES(
            node, {{"PING"}, "-NOAUTH Authentication required."},
            {{"AUTH", "default", "wrong"}, "-WRONGPASS invalid username-password pair or user is disabled."},
            {{"AUTH", "default", ContractCluster::kPassword}, "+OK"}, {{"ping"}, "+PONG"},
            {{"ACL", "WHOAMI"}, "$default"},
            {{"ACL", "DRYRUN", "default", "CLUSTER", "SETSLOT", "0", "STABLE"}, "+OK"},
            {{"ACL", "DRYRUN", "default", "RESTORE-ASKING", "k", "0", "v"}, "+OK"},
            {{"ACL", "DRYRUN", "default", "MIGRATE"}, "-ERR wrong number of arguments for 'migrate' command"},
            {{"ACL", "DRYRUN", "default", "FOO"}, "-ERR Command 'FOO' not found"},
            {{"ACL", "DRYRUN", "nobody", "PING"}, "-ERR User 'nobody' not found"});
    }

    void refusesWhatItDoesNotUnderstand() {
        FETCH_CLUSTER(m_clusters);
        const bool valkey = cluster.isValkey();
        VERIFY_REPLIES(
            cluster[0], {{"FOO", "a"}, "-ERR unknown command 'FOO', with args beginning with: 'a' "},
            {{"cluster", "FOO"}, "-ERR unknown subcommand 'FOO'. Try CLUSTER HELP."},
            {{"CLUSTER"}, "-ERR wrong number of arguments for 'cluster' command"},
            {{"CLUSTER", "NODES", "x"}, "-ERR wrong number of arguments for 'cluster|nodes' command"},
            {{"SELECT", "0"}, "+OK"},
            {{"SELECT", "1"},
             valkey ? "-ERR DB index is out of range" : "-ERR SELECT is not allowed in cluster mode"},
            {{"CLUSTER", "COUNTKEYSINSLOT", "16384"}, "-ERR Invalid slot"},
            {{"CLUSTER", "GETKEYSINSLOT", "0", "-1"}, "-ERR Invalid slot or number of keys"},
            {{"SCAN", "x"}, "-ERR invalid cursor"}, {{"SCAN", "0", "COUNT", "0"}, "-ERR syntax error"});
    }

    void saysWhichCommandsItHas() {
        FETCH_CLUSTER(m_clusters);
        const Reply known =
            cluster[0].call({"COMMAND", "INFO", "cluster|setslot", "foo", "cluster|slot-stats",
                             "cluster|migration", "cluster|migrateslots"});
        QCOMPARE(known[0].elements.size(), 10U);
        QCOMPARE(shown(known[0][0]) + shown(known[0][1]), "$cluster|setslot:-4");
        QCOMPARE(shown(known[1]), "nil");
        QCOMPARE(known[2].isArray(), !cluster.isRedis7());
        QCOMPARE(known[3].isArray(), !cluster.isRedis7() && !cluster.isValkey());
        QCOMPARE(known[4].isArray(), cluster.isValkey());
    }

    void givesItsSettings() {
        FETCH_CLUSTER(m_clusters);
        VERIFY_REPLIES(
            cluster[0], {{"CONFIG", "GET", "cluster-node-timeout"}, "[$cluster-node-timeout, $15000]"},
            {{"CONFIG", "GET", "cluster-allow-replica-m*"}, "[$cluster-allow-replica-migration, $yes]"},
            {{"CONFIG", "GET", "masterauth"}, "[$masterauth, $contract]"},
            {{"CONFIG", "GET", "cluster-slot-stats-enabled"},
             cluster.isRedis7() ? "[]" : "[$cluster-slot-stats-enabled, $yes]"});
        const Reply memory = cluster[0].call({"CONFIG", "GET", "maxmemory*"});
        QCOMPARE(memory.field("maxmemory").text, "0");
        QCOMPARE(memory.field("maxmemory-policy").text, "noeviction");
        QVERIFY(cluster[0].call({"SLOWLOG", "GET", "5"}).isArray());
        VERIFY_REPLIES(cluster[0],
                       {{"SLOWLOG", "GET", "-2"}, "-ERR count should be greater than or equal to -1"});
        const std::map<std::string, std::string> defaults{
            {"maxclients", "10000"},
            {"appendonly", "no"},
            {"appendfsync", "everysec"},
            {"save", "3600 1 300 100 60 10000"},
            {"cluster-require-full-coverage", "yes"},
            {"repl-backlog-size", cluster.isValkey() ? "10485760" : "1048576"},
            {"slowlog-log-slower-than", "10000"},
            {"timeout", "0"},
            {"tcp-keepalive", "300"},
            {"io-threads", "1"},
            {"min-replicas-to-write", "0"},
            {"lazyfree-lazy-user-flush", cluster.isValkey() ? "yes" : "no"}};
        for (const auto& [name, value] : defaults) {
            VERIFY_REPLIES(cluster[0], {{"CONFIG", "GET", name}, fmt::format("[${}, ${}]", name, value)});
        }
    }

    void listsItsClients() {
        FETCH_CLUSTER(m_clusters);
        const auto clients = [&] { return cluster[0].call({"CLIENT", "LIST", "TYPE", "normal"}).text; };
        {
            Probe other = cluster.connect(0);
            VERIFY_REPLIES(other, {{"AUTH", ContractCluster::kPassword}, "+OK"},
                           {{"CLIENT", "SETNAME", "a b"},
                            "-ERR Client names cannot contain spaces, newlines or special characters."},
                           {{"CLIENT", "SETNAME", "rival"}, "+OK"});
            const QRegularExpression line(
                R"( name=rival age=\d+ idle=\d+ flags=N .* cmd=client\|setname user=default)");
            QVERIFY2(line.match(clients().c_str()).hasMatch(), clients().c_str());
        }
        QVERIFY(cluster.eventually([&] { return clients().find("rival") == std::string::npos; }));
    }

    void describesTheCluster() {
        FETCH_CLUSTER(m_clusters);
        const NodesView view = cluster[4].view();
        const Topology map(view.nodes);
        QCOMPARE(view.self, cluster[4].id());
        QCOMPARE(map.nodes().size(), 6U);
        QCOMPARE(map.find(cluster[1].id())->slots.toString(), "5461-10921");
        QCOMPARE(map.find(view.self)->primaryId, cluster[1].id());
        QCOMPARE(map.find(view.self)->address, cluster[4].address());
        const Info info(cluster[0].call({"CLUSTER", "INFO"}).text);
        QCOMPARE(info.field("cluster_state"), "ok");
        QCOMPARE(info.number("cluster_slots_ok"), 16384);
        QCOMPARE(info.number("cluster_size"), 3);
        QVERIFY(cluster[ContractCluster::kSpare]
                    .call({"CLUSTER", "INFO"})
                    .text.starts_with("cluster_state:fail"));
    }

    void infoHasTheFieldsThatAreRead() {
        FETCH_CLUSTER(m_clusters);
        const Info primary = cluster[0].info();
        for (const char* name : {"server_time_usec",
                                 "uptime_in_seconds",
                                 "connected_clients",
                                 "cluster_connections",
                                 "maxclients",
                                 "used_memory",
                                 "used_memory_rss",
                                 "used_memory_startup",
                                 "used_memory_dataset",
                                 "maxmemory",
                                 "mem_not_counted_for_evict",
                                 "mem_clients_normal",
                                 "total_system_memory",
                                 "loading",
                                 "aof_enabled",
                                 "total_commands_processed",
                                 "total_net_input_bytes",
                                 "keyspace_hits",
                                 "evicted_keys",
                                 "total_error_replies",
                                 "master_repl_offset",
                                 "used_cpu_user_main_thread",
                                 "cluster_enabled",
                                 "rejected_connections",
                                 "keyspace_misses",
                                 "rdb_bgsave_in_progress",
                                 "rdb_last_cow_size",
                                 "aof_rewrite_in_progress",
                                 "latest_fork_usec"}) {
            QVERIFY2(primary.number(name).has_value(), name);
        }
        QCOMPARE(primary.version().product == Product::Valkey, cluster.isValkey());
        QCOMPARE(primary.field(cluster.isValkey() ? "server_mode" : "redis_mode"), "cluster");
        QCOMPARE(primary.keys(), cluster[0].call({"DBSIZE"}).integer);
        VERIFY_CONTAINS(primary.field("slave0"),
                        fmt::format("port={},state=online", cluster[3].address().port));
        const Info replica = cluster[3].info();
        QCOMPARE(replica.field("role"), "slave");
        QCOMPARE(replica.field("master_link_status"), "up");
        QCOMPARE(replica.keys(), primary.keys());
        VERIFY_REPLIES(cluster[ContractCluster::kSpare], {{"INFO", "keyspace"}, "$# Keyspace\r\n"},
                       {{"INFO", "foo"}, "$"});
        QVERIFY(cluster[0].call({"INFO"}).text.find("cmdstat_") == std::string::npos);
    }

    void countsCommandsAndErrors() {
        FETCH_CLUSTER(m_clusters);
        const std::string elsewhere = cluster[0].keys(0).at(0);
        VERIFY_OK(cluster[1].send({{"CONFIG", "RESETSTAT"},
                                   {"DBSIZE"},
                                   {"DBSIZE"},
                                   {"SCAN", "x"},
                                   {"MEMORY", "USAGE", elsewhere}}));
        const Info info = cluster[1].info();
        QVERIFY(info.field("cmdstat_dbsize").starts_with("calls=2,usec="));
        QVERIFY(info.field("cmdstat_scan").ends_with("rejected_calls=0,failed_calls=1"));
        QVERIFY(info.field("cmdstat_memory|usage").starts_with("calls=0,"));
        QVERIFY(info.field("cmdstat_memory|usage").ends_with("rejected_calls=1,failed_calls=0"));
        QVERIFY(info.field("latency_percentiles_usec_dbsize").starts_with("p50="));
        QCOMPARE(info.field("errorstat_MOVED"), "count=1");
        QCOMPARE(info.number("total_error_replies"), 2);
    }

    void listsAndMeasuresKeys() {
        FETCH_CLUSTER(m_clusters);
        const std::vector<std::string> keys = cluster[0].keys(7);
        QCOMPARE(std::ssize(keys), cluster[0].count(7));
        QCOMPARE(cluster[3].count(7), cluster[0].count(7));
        QCOMPARE(cluster[1].count(7), 0);
        QCOMPARE(cluster[0].keys(7, 2).size(), 2U);
        QCOMPARE(keySlot(keys.back()), 7);

        const Command usage{"MEMORY", "USAGE", keys.back()};
        const std::string moved = "-MOVED 7 " + cluster[0].address().toString();
        QVERIFY(cluster[0].call(usage).integer > 0);
        VERIFY_REPLIES(cluster[0], {{"MEMORY", "USAGE", "{" + keys.back() + "}absent"}, "nil"});
        VERIFY_REPLIES(cluster[1], {usage, moved});
        VERIFY_REPLIES(cluster[3], {usage, moved}, {{"READONLY"}, "+OK"});
        QVERIFY(cluster[3].call(usage).integer > 0);

        std::set<std::string> scanned;
        std::string cursor = "0";
        do {
            const Reply page = cluster[0].call({"SCAN", cursor, "COUNT", "100"});
            cursor = page[0].text;
            std::ranges::transform(page[1].elements, std::inserter(scanned, scanned.end()), &Reply::text);
        } while (cursor != "0" && !cursor.empty());
        QCOMPARE(std::ssize(scanned), cluster[0].call({"DBSIZE"}).integer);
    }

    void tellsAKeysTypeAndIdleTimeAsHits() {
        FETCH_CLUSTER(m_clusters);
        const std::string key = cluster[0].call({"RANDOMKEY"}).text;
        const std::string absent = "{" + key + "}absent";
        const auto lookups = [&] {
            const Info info = cluster[0].info();
            return std::array{*info.number("keyspace_hits"), *info.number("keyspace_misses")};
        };
        const auto before = lookups();
        QVERIFY(cluster[0].call({"OBJECT", "IDLETIME", key}).isInteger() &&
                cluster[0].call({"MEMORY", "USAGE", key}).isInteger());
        VERIFY_REPLIES(cluster[0], {{"TYPE", key}, "+string"}, {{"TYPE", absent}, "+none"},
                       {{"OBJECT", "IDLETIME", absent}, "nil"});
        QCOMPARE(lookups()[0] - before[0], 2);
        QCOMPARE(lookups()[1] - before[1], 2);
        const std::string moved = fmt::format("-MOVED {} {}", keySlot(key), cluster[0].address().toString());
        VERIFY_REPLIES(cluster[1], {{"TYPE", key}, moved}, {{"OBJECT", "IDLETIME", key}, moved},
                       {{"RANDOMKEY", "x"}, "-ERR wrong number of arguments for 'randomkey' command"});
        VERIFY_REPLIES(cluster[ContractCluster::kSpare], {{"RANDOMKEY"}, "nil"},
                       {{"TYPE", key}, "-CLUSTERDOWN Hash slot not served"});
    }

    void givesClientsTheSlotMap() {
        FETCH_CLUSTER(m_clusters);
        VERIFY_REPLIES(cluster[0], {{"CLUSTER", "KEYSLOT", "a{foo}"}, ":12182"});
        const Address& address = cluster[1].address();
        const Reply range = cluster[0].call({"CLUSTER", "SLOTS"})[1];
        QCOMPARE(shown(range[0]) + shown(range[1]) + shown(range[2]),
                 fmt::format(":5461:10921[${}, :{}, ${}, []]", address.host, address.port, cluster[1].id()));
        const Replies shards = cluster[0].call({"CLUSTER", "SHARDS"}).elements;
        const auto shard = std::ranges::find(shards, "[:5461, :10921]",
                                             [](const Reply& s) { return shown(s.field("slots")); });
        QVERIFY(shards.size() == 3 && shard != shards.end() && shard->field("nodes").elements.size() == 2);
        const Replies& nodes = shard->field("nodes").elements;
        const Reply& primary = nodes[0].field("role").text == "master" ? nodes[0] : nodes[1];
        QCOMPARE(primary.field("id").text + primary.field("endpoint").text + shown(primary.field("port")) +
                     primary.field("health").text,
                 fmt::format("{}{}:{}online", cluster[1].id(), address.host, address.port));
    }

    void reportsSlotStatistics() {
        FETCH_CLUSTER(m_clusters);
        const Reply own = cluster[0].call({"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "7", "16383"});
        if (cluster.isRedis7()) {
            QCOMPARE(shown(own), "-ERR unknown subcommand 'SLOT-STATS'. Try CLUSTER HELP.");
            return;
        }
        QCOMPARE(own.elements.size(), 5461U - 7);
        QCOMPARE(own[0][0].integer, 7);
        const Reply& stats = own[0][1];
        QCOMPARE(stats.field("key-count").integer, cluster[0].count(7));
        QCOMPARE(stats.field("memory-bytes").integer > 0, !cluster.isValkey());
        QVERIFY(stats.field("cpu-usec").isInteger() && stats.field("network-bytes-in").isInteger() &&
                stats.field("network-bytes-out").isInteger());
        QCOMPARE(cluster[3].call({"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "5460", "5470"}).elements.size(),
                 1U);
        VERIFY_REPLIES(
            cluster[0],
            {{"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "0", "16384"}, "-ERR Invalid or out of range slot"},
            {{"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "9", "8"},
             "-ERR Start slot number 9 is greater than end slot number 8"});
    }

    void streamsCommandsToAMonitor() {
        FETCH_CLUSTER(m_clusters);
        Probe watcher = cluster.connect(ContractCluster::kSpare);
        watcher.call({"AUTH", ContractCluster::kPassword});
        Replies lines;
        Result<> end;
        cluster.loop().await([&](const Done& done) {
            const auto onLine = [&](const Reply& line) {
                lines.push_back(line);
                if (lines.size() == 1) {
                    cluster[ContractCluster::kSpare].connection().send(
                        {{"CONFIG", "GET", "save"}, {"PING", "a\"\xff"}}, 10s, [](auto&&) {});
                }
            };
            watcher.connection().stream({"MONITOR"}, {10s, 20}, onLine, [&end, done](Result<> result) {
                end = std::move(result);
                done();
            });
        });
        VERIFY_OK(end);
        QCOMPARE(lines.size(), 2U);
        QCOMPARE(shown(lines[0]), "+OK");
        const QRegularExpression head(R"(^\+\d+\.\d{6} \[0 [\d.]+:\d+\] )");
        QCOMPARE(QString::fromStdString(shown(lines[1])).remove(head), "\"PING\" \"a\\\"\\xff\"");
    }
};

SLOTSCOPE_SUITE(ContractReadingTest)

} // namespace slotscope

#include "contract_reading_test.moc"
