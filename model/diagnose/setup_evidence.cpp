#include "diagnose/setup_evidence.h"

#include "cluster/text.h"

#include <algorithm>
#include <ranges>

namespace slotscope {
namespace {

/// Where a setting should be the same. Many run persistence on replicas only, and shards of several sizes.
enum class Within { Cluster, Role, Shard };

struct Watched {
    std::string_view name;
    std::string_view infoField; ///< empty for one that CONFIG GET gives
    Within within = Within::Cluster;
    bool risky = false;
};

constexpr std::array kWatched{
    Watched{"maxmemory", "maxmemory", Within::Shard, true},
    Watched{"maxmemory-policy", "maxmemory_policy", Within::Cluster, true},
    Watched{"cluster-node-timeout", {}, Within::Cluster, true},
    Watched{"cluster-require-full-coverage", {}, Within::Cluster, true},
    Watched{"min-replicas-to-write", {}, Within::Cluster, true},
    Watched{"appendonly", "aof_enabled", Within::Role, true},
    Watched{"appendfsync", {}, Within::Role},
    Watched{"save", {}, Within::Role},
    Watched{"maxclients", "maxclients"},
    Watched{"repl-backlog-size", "repl_backlog_size"},
    Watched{"cluster-allow-replica-migration"},
};

std::optional<std::string> valueOf(const NodeStatus& status, const Watched& setting) {
    if (setting.infoField.empty()) {
        const bool known = status.settings && status.settings->contains(setting.name);
        return known ? std::optional(status.settings->find(setting.name)->second) : std::nullopt;
    }
    const std::string_view value = status.info()->field(setting.infoField);
    if (value.empty()) {
        return std::nullopt;
    }
    return setting.name != "appendonly" ? printable(value) : value == "1" ? "yes" : "no";
}

} // namespace

SettingSpread versionSpread(const ClusterState& state) {
    SettingSpread spread{"version"};
    for (const Node* node : answeringNodes(state)) {
        spread.nodesByValue[state.statusOf(node->id).info()->version().toString()].push_back(node);
    }
    return spread;
}

std::vector<SettingSpread> driftingSettings(const ClusterState& state) {
    const NodeList nodes = answeringNodes(state);
    std::vector<const NodeStatus*> statuses;
    std::ranges::transform(nodes, std::back_inserter(statuses),
                           [&](const Node* node) { return &state.statusOf(node->id); });
    std::vector<SettingSpread> drifting;
    for (const Watched& setting : kWatched) {
        SettingSpread spread{std::string(setting.name), setting.risky};
        std::map<std::string, std::string> firstInGroup;
        bool differs = false;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const Node* node = nodes[index];
            if (const auto value = valueOf(*statuses[index], setting)) {
                const std::string group = setting.within == Within::Role ? std::string(roleName(node->role))
                                          : setting.within == Within::Shard
                                              ? (node->isReplica() ? node->primaryId : node->id)
                                              : "";
                differs |= firstInGroup.try_emplace(group, *value).first->second != *value;
                spread.nodesByValue[*value].push_back(node);
            }
        }
        if (differs) {
            drifting.push_back(std::move(spread));
        }
    }
    return drifting;
}

Exhibit spreadExhibit(std::string title, const std::vector<SettingSpread>& spreads) {
    constexpr std::size_t mostNamed = 3;
    Exhibit exhibit{std::move(title), {"Setting", "Value", "Nodes", "Such as"}};
    for (const SettingSpread& spread : spreads) {
        for (const auto& [value, nodes] : spread.nodesByValue) {
            const auto names = nodes | std::views::take(mostNamed) | std::views::transform(&Node::name);
            exhibit.rows.push_back({{cell::words(spread.name), cell::words(value.empty() ? "(empty)" : value),
                                     cell::count(static_cast<double>(nodes.size())),
                                     cell::words(fmt::format("{}", fmt::join(names, ", ")))},
                                    {},
                                    nodes.front()->id});
        }
    }
    return exhibit;
}

Exhibit databaseExhibit(const ClusterState& state, const NodeList& nodes) {
    Exhibit exhibit{"Databases in use", {"Database", "Keys", "With an expiry", "Primaries"}};
    std::map<int, std::array<double, 3>> totals;
    for (const Node* node : nodes) {
        const Info& info = *state.statusOf(node->id).info();
        for (const int database : node->isPrimary() ? info.databases() : std::vector<int>()) {
            const Info::Field line{{}, info.field(fmt::format("db{}", database))};
            auto& [keys, expiring, primaries] = totals[database];
            keys += line.part("keys").value_or(0);
            expiring += line.part("expires").value_or(0);
            primaries += 1;
        }
    }
    for (const auto& [database, total] : totals) {
        exhibit.rows.push_back(
            {{cell::count(database), cell::count(total[0]), cell::count(total[1]), cell::count(total[2])}});
    }
    return exhibit;
}

} // namespace slotscope
