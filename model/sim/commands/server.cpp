#include "sim/commands/dispatch.h"
#include "sim/load.h"
#include "sim/monitor_feed.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

std::map<std::string, std::string> settingsOf(const Scenario& scenario, const Server& server) {
    const auto yesNo = [](bool value) { return value ? "yes" : "no"; };
    std::map<std::string, std::string> settings{
        {"appendonly", "no"},
        {"cluster-allow-replica-migration", yesNo(scenario.allowReplicaMigration)},
        {"cluster-enabled", "yes"},
        {"cluster-node-timeout", std::to_string(scenario.nodeTimeout / 1ms)},
        {"cluster-replica-no-failover", "no"},
        {"cluster-require-full-coverage", "yes"},
        {"masterauth", scenario.password},
        {"maxclients", "10000"},
        {"maxmemory", std::to_string(scenario.maxMemory)},
        {"maxmemory-clients", "0"},
        {"maxmemory-eviction-tenacity", "10"},
        {"maxmemory-policy", "noeviction"},
        {"maxmemory-samples", "5"},
        {"save", "3600 1 300 100 60 10000"},
        {"slowlog-log-slower-than", "10000"},
        {"slowlog-max-len", "128"}};
    if (scenario.version.hasSlotStats()) {
        settings["cluster-slot-stats-enabled"] =
            server.slotStatsSetting.empty() ? yesNo(scenario.slotStats) : server.slotStatsSetting;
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

Reply setConfig(Call& call) {
    const std::string name = call.word(0);
    if (name != "cluster-slot-stats-enabled" || !call.world.scenario.version.hasSlotStats()) {
        return err("Unknown option or number of arguments for CONFIG SET - '{}'", name);
    }
    const std::string value = call.word(1);
    if (value != "no" && value != (call.world.isValkey() ? "yes" : "cpu net")) {
        return err("CONFIG SET failed (possibly related to argument '{}')", name);
    }
    call.server.slotStatsSetting = value;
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
        if (const CommandSpec* spec = findCommand(call.world.scenario.version, lowerCase(name))) {
            const Reply none = Reply::array({});
            const Reply zero = Reply::number(0);
            entry = Reply::array({Reply::bulk(std::string(spec->name)), Reply::number(spec->arity),
                                  spec->admin ? Reply::array({Reply::status("admin")}) : none, zero, zero,
                                  zero, none, none, none, none});
        }
    }
    return reply;
}

// In every few minutes, one call of the workload's dearest read is slow.
Reply slowLog(Call& call) {
    const auto wanted = call.arguments.empty() ? 10 : call.number(0);
    if (!wanted || *wanted < -1) {
        return err("count should be greater than or equal to -1");
    }
    constexpr Duration period = 4min;
    constexpr std::int64_t kept = 6;
    const World& world = call.world;
    const Server& server = call.server;
    const auto& reads = world.scenario.traffic.reads;
    const auto dearest = std::ranges::max_element(reads, {}, &Scenario::Operation::microseconds);
    const auto timeOf = [&](std::int64_t id) {
        return server.startedAt + period * id + fromSeconds(toSeconds(period) * server.noise[3].unit(id));
    };
    std::int64_t newest = (world.now() - server.startedAt) / period;
    newest -= timeOf(newest) > world.now() ? 1 : 0;

    Reply entries = Reply::array({});
    const std::int64_t count = dearest == reads.end() ? 0 : *wanted < 0 ? kept : std::min(*wanted, kept);
    for (std::int64_t id = newest; id >= 0 && id > newest - count; --id) {
        const Noise noise = server.noise[4][id];
        Reply words = Reply::array({});
        std::ranges::transform(sampleCommand(world, server, *dearest, noise[0]),
                               std::back_inserter(words.elements), Reply::bulk);
        if (!words.elements.empty()) {
            entries.elements.push_back(
                Reply::array({Reply::number(id), Reply::number(timeOf(id).time_since_epoch() / 1s),
                              Reply::number(10'000 + std::llround(14'000 * std::pow(noise.unit(0), 2))),
                              words, Reply::bulk(sampleClient(noise[1]).toString()), Reply::bulk("")}));
        }
    }
    return entries;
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
