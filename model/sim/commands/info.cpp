#include "sim/atomic_move.h"
#include "sim/commands/call.h"
#include "sim/load.h"
#include "sim/memory.h"

#include <algorithm>
#include <array>

namespace slotscope::sim {
namespace {

constexpr double kSaveBytesPerSecond = 400e6;

/// Writes one server's INFO, a section at a time.
class InfoWriter {
public:
    InfoWriter(World& world, Server& server)
        : m_world(world), m_server(server), m_statistics(server.statistics),
          m_rate(currentRate(world, server)) {}

    std::string text() const { return fmt::to_string(m_text); }

    void heading(std::string_view title) { line("{}# {}", m_text.size() == 0 ? "" : "\r\n", title); }

    void server() {
        const std::string version = fmt::format("{}", fmt::join(m_server.setup.version.number, "."));
        if (m_server.isValkey()) {
            line("redis_version:7.2.4\r\nserver_name:valkey\r\nvalkey_version:{}\r\nserver_mode:cluster",
                 version);
        } else {
            line("redis_version:{}\r\nredis_mode:cluster", version);
        }
        put("os", "Linux 6.1.0 x86_64");
        put("arch_bits", 64);
        put("process_id", 700 + m_server.noise[5].bits(m_server.restarts) % 30'000);
        put("run_id", m_server.noise[6][m_server.restarts].id());
        put("tcp_port", m_server.address.port);
        put("server_time_usec", m_world.now().time_since_epoch().count());
        put("uptime_in_seconds", uptime() / 1s);
        put("uptime_in_days", uptime() / 24h);
        put("hz", 10);
    }

    void clients() {
        const auto sessions =
            std::ranges::count_if(m_server.sessions, [](const auto& entry) { return !entry.expired(); });
        put("connected_clients", sessions + whole(std::min(wantedClients(m_rate), roomForClients(m_server))));
        put("cluster_connections", m_server.shared->busConnections());
        put("maxclients", m_server.maxClients);
        put("blocked_clients", 0);
    }

    void memory() {
        const Memory memory = memoryOf(m_world, m_server);
        m_server.peakMemory = std::max(m_server.peakMemory, memory.used());
        const std::int64_t resident = memory.used() + memory.used() / 14 + 8'000'000;
        put("used_memory", memory.used());
        put("used_memory_rss", resident);
        put("used_memory_peak", m_server.peakMemory);
        put("used_memory_overhead", memory.used() - memory.keys);
        put("used_memory_startup", memory.startup);
        put("used_memory_dataset", memory.keys);
        if (m_server.setup.hostMemory > 0) {
            put("total_system_memory", m_server.setup.hostMemory);
        }
        put("used_memory_scripts", 0);
        put("maxmemory", m_server.setup.maxMemory);
        put("maxmemory_policy", m_server.setup.evictionPolicy);
        line("mem_fragmentation_ratio:{:.2f}",
             static_cast<double>(resident) / static_cast<double>(memory.used()));
        put("mem_not_counted_for_evict", memory.replicas);
        put("mem_replication_backlog", memory.backlog);
        put("mem_clients_slaves", memory.replicas);
        put("mem_clients_normal", memory.clients);
        put("mem_cluster_links", 0);
        put("mem_aof_buffer", 0);
    }

    void persistence() {
        // A large node saves seldom, as a save takes it minutes.
        const auto bytes = static_cast<double>(m_server.keys().total().bytes);
        const Duration period = bytes > 20e9 ? 1h : 5min;
        const Duration sinceSave = (uptime() + 1s * (m_server.noise.bits(1) % 3600)) % period;
        const double saved = 1 - toSeconds(period - sinceSave) * kSaveBytesPerSecond / std::max(bytes, 1.0);
        const bool saving = saved > 0 && m_rate.writes > 0;
        const auto appendOnly = m_server.setup.settings.find("appendonly");
        put("loading", 0);
        put("current_cow_size", saving ? whole(saved * bytes / 40) : 0);
        put("rdb_changes_since_last_save", whole(m_rate.writes * toSeconds(sinceSave)));
        put("rdb_bgsave_in_progress", saving ? 1 : 0);
        put("rdb_last_save_time", (m_world.now() - sinceSave).time_since_epoch() / 1s);
        put("rdb_last_bgsave_status", "ok");
        put("rdb_last_cow_size", m_server.keys().total().bytes / 40);
        put("aof_enabled",
            appendOnly != m_server.setup.settings.end() && appendOnly->second == "yes" ? 1 : 0);
        put("aof_rewrite_in_progress", 0);
        put("aof_last_bgrewrite_status", "ok");
        put("aof_last_write_status", "ok");
    }

    void stats() {
        const Cost cost = m_world.workload.cost(m_statistics.work);
        std::int64_t commands = 0;
        std::int64_t errors = 0;
        forEachCommand([&](std::string_view, const Statistics::Calls& counts) { commands += counts.calls; });
        for (const auto& [code, count] : m_statistics.errors) {
            errors += whole(count);
        }
        put("total_connections_received", m_statistics.connections + whole(m_statistics.work.total() / 2e6));
        put("total_commands_processed", commands);
        put("instantaneous_ops_per_sec", whole(m_rate.total()));
        put("total_net_input_bytes", m_statistics.bytesIn + whole(cost.bytesIn));
        put("total_net_output_bytes", m_statistics.bytesOut + whole(cost.bytesOut));
        put("rejected_connections", whole(m_statistics.rejectedConnections));
        put("expired_keys", 0);
        put("evicted_keys", m_statistics.evictedKeys);
        put("keyspace_hits", whole(m_statistics.hits));
        put("keyspace_misses", whole(m_statistics.misses));
        put("latest_fork_usec", m_server.keys().total().bytes / 100'000);
        put("total_error_replies", errors);
    }

    void replication() {
        put("role", m_server.isPrimary() ? "master" : "slave");
        if (!m_server.isPrimary()) {
            linkToPrimary();
        }
        auto replicas = m_server.isPrimary() ? m_world.replicasOf(m_server) : std::vector<Server*>();
        std::erase_if(replicas, [&](const Server* replica) {
            return replica->state == Server::State::Killed ||
                   (replica->replication.cutSince && !linkIsUp(m_world, *replica));
        });
        put("connected_slaves", replicas.size());
        for (std::size_t index = 0; index < replicas.size(); ++index) {
            Server& replica = *replicas[index];
            countLoad(m_world, replica);
            // A replica acknowledges once a second, so its primary's figure trails its own.
            const double trail = 0.02 + 0.05 * replica.noise[7].unit(uptime() / 1s);
            line("slave{}:ip={},port={},state={},offset={},lag={}", index, replica.address.host,
                 replica.address.port, linkIsUp(m_world, replica) ? "online" : "send_bulk",
                 offsetOf(replica, trail), silenceOf(replica));
        }
        put("master_failover_state", "no-failover");
        put("master_replid", m_server.data->replicationId);
        put("master_repl_offset", m_server.isPrimary() ? bytesOf(m_server.data->writes) : ownOffset());
    }

    void cpu() {
        const Work& work = m_server.load.lifetime;
        const double idle = 0.002 * toSeconds(uptime());
        const double system = idle + 1.5e-6 * work.total();
        const double user = idle + 1e-6 * (m_world.workload.cost(work).microseconds + 0.6 * work.total());
        line("used_cpu_sys:{0:.6f}\r\nused_cpu_user:{1:.6f}\r\nused_cpu_sys_main_thread:{0:.6f}\r\n"
             "used_cpu_user_main_thread:{1:.6f}",
             system, user);
    }

    void commandStats() {
        forEachCommand([&](std::string_view name, const Statistics::Calls& counts) {
            const std::int64_t mean = meanHundredths(counts);
            line("cmdstat_{}:calls={},usec={},usec_per_call={}.{:02},rejected_calls={},failed_calls={}", name,
                 counts.calls, counts.microseconds, mean / 100, mean % 100, counts.rejected, counts.failed);
        });
    }

    void errorStats() {
        for (const auto& [code, count] : m_statistics.errors) {
            if (count >= 1) {
                line("errorstat_{}:count={}", code, whole(count));
            }
        }
    }

    void latencyStats() {
        forEachCommand([&](std::string_view name, const Statistics::Calls& counts) {
            if (const std::int64_t mean = meanHundredths(counts); counts.calls > 0) {
                line("latency_percentiles_usec_{}:p50={}.003,p99={}.015,p99.9={}.031", name,
                     std::max<std::int64_t>(mean / 100, 1), mean / 22, mean / 8);
            }
        });
    }

    void cluster() { put("cluster_enabled", 1); }

    void keyspace() {
        const std::int64_t arriving = m_server.isValkey() ? 0 : arrivingKeys(m_server).keys;
        if (const std::int64_t keys = m_server.keys().total().keys + arriving; keys > 0) {
            line("db0:keys={},expires=0,avg_ttl=0{}", keys,
                 m_server.isValkey()   ? ",keys_with_volatile_items=0"
                 : m_server.isRedis7() ? ""
                                       : ",subexpiry=0");
        }
    }

private:
    static std::int64_t whole(double value) { return static_cast<std::int64_t>(value); }
    static std::int64_t meanHundredths(const Statistics::Calls& counts) {
        return 100 * counts.microseconds / std::max<std::int64_t>(counts.calls, 1);
    }

    Duration uptime() const { return m_world.now() - m_server.startedAt; }

    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(fmt::appender(m_text), format, std::forward<Args>(args)...);
        m_text.append(std::string_view("\r\n"));
    }

    template <class Value>
    void put(std::string_view name, const Value& value) {
        // A demo's past takes millions of these, so they go without a format string.
        m_text.append(name);
        m_text.push_back(':');
        if constexpr (std::is_integral_v<Value>) {
            const fmt::format_int digits(value);
            m_text.append(digits.data(), digits.data() + digits.size());
        } else {
            m_text.append(std::string_view(value));
        }
        m_text.append(std::string_view("\r\n"));
    }

    template <class Visit>
    void forEachCommand(Visit visit) const {
        const Scenario::Traffic& traffic = m_world.scenario.traffic;
        const auto& sent = m_statistics.commands;
        std::vector<std::string_view> merged; // sent by the workload and by a connection too
        for (const auto& [mix, calls] : {std::pair{&traffic.reads, m_statistics.work.reads},
                                         {&traffic.writes, m_statistics.work.writes}}) {
            for (const Scenario::Operation& operation : *mix) {
                if (const double own = calls * operation.share; own >= 1) {
                    Statistics::Calls counts;
                    if (const auto also = sent.find(operation.name); also != sent.end()) {
                        counts = also->second;
                        merged.push_back(also->first);
                    }
                    counts.calls += whole(own);
                    counts.microseconds += whole(own * operation.microseconds);
                    visit(operation.name, counts);
                }
            }
        }
        for (const auto& [name, counts] : sent) {
            if (std::ranges::find(merged, name) == merged.end()) {
                visit(name, counts);
            }
        }
    }

    std::int64_t bytesOf(double writes) const {
        return whole(m_world.workload.cost({.writes = writes}).bytesIn);
    }

    std::int64_t silenceOf(const Server& replica) const {
        return (m_world.now() - replica.replication.cutSince.value_or(m_world.now())) / 1s;
    }

    std::int64_t offsetOf(const Server& replica, double secondsBehind) const {
        if (replica.syncedAt > m_world.now()) {
            return 0;
        }
        const double inFlight = replica.replication.cutSince ? 0 : m_rate.writes * secondsBehind;
        return bytesOf(std::max(0.0, replica.data->writes - replica.replication.behind - inFlight));
    }

    std::int64_t ownOffset() const {
        return offsetOf(m_server, 0.001 + 0.004 * m_server.noise[8].unit(uptime() / 1s));
    }

    void linkToPrimary() {
        const Server& primary = m_world.primaryOf(m_server);
        const bool up = linkIsUp(m_world, m_server);
        const std::int64_t silence = silenceOf(m_server);
        put("master_host", primary.address.host);
        put("master_port", primary.address.port);
        put("master_link_status", up ? "up" : "down");
        put("master_last_io_seconds_ago", up ? silence : -1);
        put("master_sync_in_progress", m_server.syncedAt > m_world.now() ? 1 : 0);
        put("slave_repl_offset", ownOffset());
        if (!up) {
            put("master_link_down_since_seconds", m_server.replication.cutSince ? silence : -1);
        }
        put("slave_priority", 100);
        put("slave_read_only", 1);
    }

    World& m_world;
    Server& m_server;
    const Statistics& m_statistics;
    Work m_rate;
    fmt::basic_memory_buffer<char, 8192> m_text;
};

struct Section {
    std::string_view title;
    void (InfoWriter::*write)();
    bool byDefault = true;
};

constexpr std::array kSections{Section{"Server", &InfoWriter::server},
                               Section{"Clients", &InfoWriter::clients},
                               Section{"Memory", &InfoWriter::memory},
                               Section{"Persistence", &InfoWriter::persistence},
                               Section{"Stats", &InfoWriter::stats},
                               Section{"Replication", &InfoWriter::replication},
                               Section{"CPU", &InfoWriter::cpu},
                               Section{"Commandstats", &InfoWriter::commandStats, false},
                               Section{"Errorstats", &InfoWriter::errorStats},
                               Section{"Latencystats", &InfoWriter::latencyStats, false},
                               Section{"Cluster", &InfoWriter::cluster},
                               Section{"Keyspace", &InfoWriter::keyspace}};

Reply info(Call& call) {
    std::set<std::string> asked;
    std::ranges::transform(call.arguments, std::inserter(asked, asked.end()), lowerCase);
    const bool all = asked.contains("all") || asked.contains("everything");
    const bool defaults = asked.empty() || asked.contains("default");
    countLoad(call.world, call.server);
    InfoWriter writer(call.world, call.server);
    for (const Section& section : kSections) {
        if (all || (defaults && section.byDefault) || asked.contains(lowerCase(section.title))) {
            writer.heading(section.title);
            (writer.*section.write)();
            call.cost += 8us;
        }
    }
    return Reply::bulk(writer.text());
}

} // namespace

std::vector<CommandSpec> infoCommands() {
    return {{"info", -1, info}};
}

} // namespace slotscope::sim
