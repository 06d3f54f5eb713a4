#include "sim/commands/dispatch.h"
#include "sim/load.h"
#include "sim/memory.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

std::map<std::string, std::string> settingsOf(const Scenario& scenario, const Server& server) {
    const auto yesNo = [](bool value) { return value ? "yes" : "no"; };
    std::map<std::string, std::string> settings{
        {"appendfsync", "everysec"},
        {"appendonly", "no"},
        {"cluster-allow-replica-migration", yesNo(scenario.allowReplicaMigration)},
        {"cluster-enabled", "yes"},
        {"cluster-node-timeout", std::to_string(scenario.nodeTimeout / 1ms)},
        {"cluster-replica-no-failover", yesNo(server.setup.node.noFailover)},
        {"cluster-require-full-coverage", "yes"},
        {"databases", "1"},
        {"io-threads", "1"},
        {"lazyfree-lazy-user-flush", yesNo(server.setup.version.atLeast(Product::Valkey, 8))},
        {"masterauth", scenario.password},
        {"maxclients", "10000"},
        {"maxmemory", std::to_string(server.setup.maxMemory)},
        {"maxmemory-clients", "0"},
        {"maxmemory-eviction-tenacity", "10"},
        {"maxmemory-policy", server.setup.evictionPolicy},
        {"maxmemory-samples", "5"},
        {"min-replicas-to-write", "0"},
        {"repl-backlog-size", server.setup.version.atLeast(Product::Valkey, 8) ? "10485760" : "1048576"},
        {"save", "3600 1 300 100 60 10000"},
        {"slowlog-log-slower-than", "10000"},
        {"slowlog-max-len", "128"},
        {"tcp-keepalive", "300"},
        {"timeout", "0"}};
    if (server.setup.version.atLeast(Product::Valkey, 9)) {
        settings["cluster-databases"] = "1";
    }
    for (const auto& [name, value] : server.setup.settings) {
        settings[name] = value;
    }
    if (server.setup.version.hasSlotStats()) {
        settings["cluster-slot-stats-enabled"] =
            server.slotStatsSetting.empty() ? yesNo(server.setup.slotStats) : server.slotStatsSetting;
    }
    return settings;
}

Reply getConfig(Call& call) {
    Reply reply = Reply::array({});
    for (const auto& setting : settingsOf(call.world.scenario, call.server)) {
        if (std::ranges::any_of(call.arguments, [&](const auto& pattern) {
                return matchesGlob(lowerCase(pattern), setting.first);
            })) {
            reply.elements.push_back(Reply::bulk(setting.first));
            reply.elements.push_back(Reply::bulk(setting.second));
        }
    }
    return reply;
}

// Whether the value suits the setting.
bool changeSetting(Server& server, const std::string& name, const std::string& value) {
    if (name == "maxmemory") {
        const auto bytes = parseNumber<std::int64_t>(value);
        server.setup.maxMemory = bytes >= 0 ? *bytes : server.setup.maxMemory;
        return bytes >= 0;
    }
    const bool policy = name == "maxmemory-policy";
    constexpr std::array policies{"noeviction",   "allkeys-lru",  "allkeys-lfu",     "allkeys-random",
                                  "volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl"};
    const bool valid = policy ? std::ranges::count(policies, value) > 0
                              : value == "no" || value == (server.isValkey() ? "yes" : "cpu net");
    if (valid) {
        (policy ? server.setup.evictionPolicy : server.slotStatsSetting) = value;
    }
    return valid;
}

Reply setConfig(Call& call) {
    Server& server = call.server;
    const std::string name = call.word(0);
    const bool slotStats = name == "cluster-slot-stats-enabled" && server.setup.version.hasSlotStats();
    if (!slotStats && name != "maxmemory" && name != "maxmemory-policy") {
        return err("Unknown option or number of arguments for CONFIG SET - '{}'", name);
    }
    if (!server.setupOnDisk) {
        server.setupOnDisk = server.setup;
    }
    if (!changeSetting(server, name, call.word(1))) {
        return err("CONFIG SET failed (possibly related to argument '{}')", name);
    }
    if (!slotStats && server.isPrimary()) {
        afterGrowth(call.world, server);
        call.world.changed();
    }
    return ok();
}

Reply resetStat(Call& call) {
    resetStatistics(call.world, call.server);
    return ok();
}

Reply commandInfo(Call& call) {
    Reply reply = Reply::array({});
    for (const std::string& name : call.arguments) {
        Reply& entry = reply.elements.emplace_back();
        if (const CommandSpec* spec = findCommand(call.server.setup.version, lowerCase(name))) {
            const Reply none = Reply::array({});
            const Reply zero = Reply::number(0);
            entry = Reply::array({Reply::bulk(std::string(spec->name)), Reply::number(spec->arity),
                                  spec->admin ? Reply::array({Reply::status("admin")}) : none, zero, zero,
                                  zero, none, none, none, none});
        }
    }
    return reply;
}

Reply slowLog(Call& call) {
    const auto wanted = call.arguments.empty() ? 10 : call.number(0);
    if (!wanted || *wanted < -1) {
        return err("count should be greater than or equal to -1");
    }
    Replies entries;
    for (const SlowLog::Entry& entry : call.server.slowLog.entries) {
        if (std::ssize(entries) == *wanted) {
            break;
        }
        Reply words = Reply::array({});
        std::ranges::transform(entry.words, std::back_inserter(words.elements), Reply::bulk);
        entries.push_back(
            Reply::array({Reply::number(entry.id), Reply::number(entry.time.time_since_epoch() / 1s),
                          Reply::number(entry.took.count()), words, Reply::bulk(entry.client.toString()),
                          Reply::bulk("")}));
    }
    return Reply::array(std::move(entries));
}

} // namespace

std::vector<CommandSpec> serverCommands() {
    return {{"config|get", -3, getConfig, true},
            {"config|set", -4, setConfig, true},
            {"config|resetstat", 2, resetStat, true},
            {"command|info", -2, commandInfo},
            {"slowlog|get", -2, slowLog, true}};
}

} // namespace slotscope::sim
