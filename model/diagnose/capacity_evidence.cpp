#include "diagnose/capacity_evidence.h"

#include "cluster/placement.h"
#include "cluster/text.h"

#include <algorithm>
#include <cmath>

namespace slotscope {
namespace {

bool forksByItself(const NodeStatus& status) {
    // Saving is the servers' default, so it is assumed where CONFIG cannot be read.
    const bool savesOff =
        status.settings && status.settings->contains("save") && status.settings->at("save").empty();
    return !savesOff || status.figure("aof_enabled") == 1;
}

} // namespace

std::vector<HostMemory> hostMemory(const ClusterState& state) {
    std::map<std::string, NodeList> byHost;
    for (const Node* node : answeringNodes(state)) {
        byHost[hostOf(state, *node)].push_back(node);
    }
    std::vector<HostMemory> hosts;
    for (const auto& [name, nodes] : byHost) {
        HostMemory host{name, nodes};
        double largest = 0;
        for (const Node* node : nodes) {
            const NodeStatus& status = state.statusOf(node->id);
            const double data = status.figure("used_memory").value_or(0);
            host.total = std::max(host.total, status.figure("total_system_memory").value_or(0));
            host.used += std::max(data, status.figure("used_memory_rss").value_or(0));
            host.forks += forksByItself(status) ? data : 0;
            largest = std::max(largest, data);
        }
        // Even without persistence a node forks to give a replica its copy.
        host.forks = std::max(host.forks, largest);
        if (host.total > 0) {
            hosts.push_back(std::move(host));
        }
    }
    std::ranges::stable_sort(hosts, std::greater(), &HostMemory::need);
    return hosts;
}

Figure clientFill(const Info& info) {
    const Figure clients = info.number("connected_clients");
    return clients
               ? ratio(*clients + info.number("cluster_connections").value_or(0), info.number("maxclients"))
               : std::nullopt;
}

Exhibit memoryExhibit(const ClusterState& state, const ShardList& shards) {
    Exhibit exhibit{"Memory against its limit",
                    {"Shard", "Primary", "Used", "maxmemory", "Full", "Policy"},
                    "Of maxmemory"};
    for (const Shard* shard : shards) {
        if (const Info* info = state.statuses[shard->primary].info()) {
            const Figure fill = ratio(info->limitedMemory(), info->maxMemory());
            exhibit.rows.push_back(
                {{cell::words(shard->name()), cell::words(state.primaryOf(*shard).name()),
                  cell::bytes(info->limitedMemory()),
                  info->maxMemory() ? cell::bytes(info->maxMemory()) : cell::words("none"),
                  cell::percent(fill), cell::words(printable(info->field("maxmemory_policy")))},
                 fill,
                 state.primaryOf(*shard).id});
        }
    }
    return ranked(exhibit);
}

Exhibit forecastExhibit(const ClusterState& state, const std::vector<Forecast>& forecasts) {
    Exhibit exhibit{"Time until full",
                    {"Shard", "Used", "Limit", "Growth", "Full in", "At the soonest", "At the latest"},
                    "Of the limit"};
    Duration span{};
    for (const Forecast& forecast : forecasts) {
        const auto fullAt = [&](double pace) {
            const auto left = forecast.fullAt(pace);
            return left ? Exhibit::Cell{"≈ " + roughly(*left), toSeconds(*left)} : cell::words("not growing");
        };
        const double hourly = forecast.growth * 3600;
        span = std::max(span, forecast.span);
        exhibit.rows.push_back({{cell::words(forecast.shard->name()),
                                 cell::bytes(forecast.used),
                                 cell::bytes(forecast.limit),
                                 {"≈ " + formatBytes(hourly) + "/h", hourly},
                                 fullAt(forecast.growth),
                                 fullAt(forecast.fastest),
                                 fullAt(forecast.slowest)},
                                forecast.used / forecast.limit,
                                state.primaryOf(*forecast.shard).id});
    }
    std::ranges::stable_sort(exhibit.rows, {},
                             [](const Exhibit::Row& row) { return row.cells[4].value.value_or(HUGE_VAL); });
    exhibit.note = forecasts.empty()
                       ? "A forecast needs a minute of readings since the last move, flush or restart."
                       : fmt::format("From the last {}; the range is the fastest and the slowest pace in "
                                     "that time. Without maxmemory, the limit "
                                     "is an even part of the machine's memory.",
                                     roughly(span));
    return exhibit;
}

Exhibit growthExhibit(const ClusterState& state) {
    const auto today = static_cast<double>(servingShards(state).size());
    Exhibit exhibit{"Shards for growth",
                    {"If the data is", "Shards needed", "To add"},
                    {},
                    {},
                    fmt::format("For shards like today's {:.0f}, evenly filled to {:.0f}% of their limit.",
                                today, kComfortableFill * 100)};
    for (const double growth : {1.0, 1.5, 2.0, 3.0, 5.0, 10.0}) {
        if (const auto needed = shardsNeeded(state, growth)) {
            exhibit.rows.push_back({{{growth == 1 ? "as today" : fmt::format("{}× today's", growth), growth},
                                     cell::count(*needed),
                                     cell::count(std::max(0.0, *needed - today))}});
        }
    }
    return exhibit;
}

Exhibit forkExhibit(const std::vector<HostMemory>& hosts) {
    Exhibit exhibit{"Fork headroom",
                    {"Host", "Nodes", "Machine", "In use", "Forks can add", "Left then"},
                    "Of the machine, at worst",
                    {},
                    "At worst a fork doubles its node. All nodes that save by themselves count, or else the "
                    "largest. In a "
                    "container, the machine's memory is not the container's limit."};
    for (const HostMemory& host : hosts) {
        exhibit.rows.push_back({{cell::words(host.host), cell::count(static_cast<double>(host.nodes.size())),
                                 cell::bytes(host.total), cell::bytes(host.used), cell::bytes(host.forks),
                                 cell::bytes(host.total - host.used - host.forks)},
                                host.need(),
                                host.nodes.front()->id});
    }
    return exhibit;
}

Exhibit clientExhibit(const ClusterState& state, const NodeList& nodes) {
    Exhibit exhibit{"Connections",
                    {"Node", "Role", "Clients", "Cluster bus", "maxclients", "Rejected now", "Rejected ever"},
                    "Of maxclients",
                    {},
                    "A server lowers maxclients to fit its limit on open files."};
    for (const Node* node : nodes) {
        const NodeStatus& status = state.statusOf(node->id);
        exhibit.rows.push_back(
            {{cell::words(node->name()), cell::words(placeOf(state, *node)),
              cell::count(status.figure("connected_clients")),
              cell::count(status.figure("cluster_connections")), cell::count(status.figure("maxclients")),
              cell::rate(status.rates ? status.rates->rejectedConnections : std::nullopt),
              cell::count(status.figure("rejected_connections"))},
             clientFill(*status.info()),
             node->id});
    }
    return ranked(exhibit);
}

} // namespace slotscope
