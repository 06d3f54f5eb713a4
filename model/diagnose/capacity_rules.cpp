#include "cluster/figures.h"
#include "diagnose/capacity_evidence.h"
#include "diagnose/traffic_evidence.h"

#include <algorithm>

namespace slotscope {
namespace {

/// Meant to run full. A volatile policy evicts only keys with an expiry, so most must have one.
bool isCache(const Info& info) {
    const std::string_view policy = info.field("maxmemory_policy");
    const Info::Field keyspace{{}, info.field("db0")};
    return info.maxMemory() &&
           (policy.starts_with("allkeys") || (policy.starts_with("volatile") &&
                                              ratio(keyspace.part("expires"), keyspace.part("keys")) >= 0.5));
}

Figure fillOf(const Info& info) {
    return ratio(info.limitedMemory(), info.maxMemory());
}

/// A rebalance if the cluster as a whole has room for `growth` times its data, and otherwise more shards.
void adviseOnRoom(Finding& finding, const ClusterState& state, double growth) {
    const auto needed = shardsNeeded(state, growth);
    const auto serving = std::ssize(servingShards(state));
    if (needed && *needed <= std::ssize(state.shards)) {
        finding.advice = "Other shards have room: rebalance by memory.";
        finding.remedy = {Remedy::Kind::RebalanceByMemory,
                          "slotscope-cli plan rebalance TARGET -o rebalance.json"};
    } else {
        finding.advice = "Add shards and rebalance, raise maxmemory, or delete data.";
        finding.advice += needed ? fmt::format(" {} needs {} in place of {}.",
                                               growth > 1 ? "Another day like this" : "Today's data",
                                               counted(*needed, "shard"), serving)
                                 : "";
        finding.remedy = {Remedy::Kind::AddShards,
                          "slotscope-cli plan add-node TARGET HOST:PORT -o add.json"};
    }
}

Ruling memoryNearLimit(const Case& seen) {
    // A resync's buffers or a rehash can take a tenth at once.
    constexpr double near = 0.85;
    constexpr double imminent = 0.95;
    const ClusterState& state = seen.state;
    ShardList full = servingShards(state);
    std::erase_if(full, [&](const Shard* shard) {
        const Info* info = state.statuses[shard->primary].info();
        return info == nullptr || !(fillOf(*info) >= near) || isCache(*info);
    });
    if (full.empty()) {
        return Passed();
    }
    Finding finding{.why = "At its limit such a node refuses writes with OOM.",
                    .evidence = brief(memoryExhibit(state, full)),
                    .nodes = primaryIdsOf(state, full)};
    const Figure worst = finding.evidence.rows.front().bar;
    finding.severity = worst >= imminent ? Severity::Critical : Severity::Warning;
    finding.title = fmt::format("{} {} {} of maxmemory", nameOf(full),
                                full.size() == 1 ? "uses" : "use up to", formatPercent(worst));
    adviseOnRoom(finding, state, 1);
    return finding;
}

Ruling memoryFullSoon(const Case& seen) {
    // A day is time enough to add shards, and an hour barely is.
    constexpr Duration soon = 24h;
    constexpr Duration imminent = 1h;
    // A trend says little about a time hundreds of times further off than it has lasted.
    constexpr int reach = 300;
    const ClusterState& state = seen.state;
    std::vector<Forecast> forecasts = forecastMemory(seen);
    const bool allKnown = forecasts.size() == servingShards(state).size();
    double used = 0;
    double growth = 0;
    for (const Forecast& forecast : forecasts) {
        used += forecast.used;
        growth += std::max(0.0, forecast.growth);
    }
    std::erase_if(forecasts, [&](const Forecast& forecast) {
        // Growth in every part of the span, so that one bulk load is no trend.
        return forecast.slowest <= forecast.growth / 10 || !forecast.fullAt(forecast.growth) ||
               forecast.fullAt(forecast.growth) > soon ||
               isCache(*state.statuses[forecast.shard->primary].info());
    });
    const bool tooEarly = std::erase_if(forecasts, [&](const Forecast& forecast) {
                              return forecast.fullAt(forecast.growth) > reach * forecast.span;
                          }) > 0;
    if (forecasts.empty() && tooEarly) {
        return NotChecked{"Memory grows, but has not been watched for long enough to look that far ahead."};
    }
    if (forecasts.empty()) {
        return allKnown ? Ruling()
                        : NotChecked{"It needs a minute of history since the last move, flush or restart."};
    }
    std::ranges::sort(forecasts, {},
                      [](const Forecast& forecast) { return forecast.fullAt(forecast.growth); });
    ShardList shards;
    std::ranges::transform(forecasts, std::back_inserter(shards), &Forecast::shard);
    const Forecast& first = forecasts.front();
    const Duration left = *first.fullAt(first.growth);
    Finding finding{
        .severity =
            first.fullAt(first.slowest).value_or(soon) <= imminent ? Severity::Critical : Severity::Warning,
        .title = fmt::format("{} will be full in ≈ {} at this pace{}", first.shard->name(), roughly(left),
                             shards.size() > 1 ? fmt::format(", and {} after it",
                                                             counted(std::ssize(shards) - 1, "more", "more"))
                                               : ""),
        .why =
            "A full shard refuses writes, and moving slots off it takes time that is best spent before then.",
        .evidence = brief(forecastExhibit(state, forecasts)),
        .nodes = primaryIdsOf(state, shards)};
    adviseOnRoom(finding, state, 1 + growth * toSeconds(soon) / used);
    return finding;
}

Ruling forkHeadroom(const Case& seen) {
    std::vector<HostMemory> hosts = hostMemory(seen.state);
    if (hosts.empty()) {
        return NotChecked{"The servers do not tell their machines' memory."};
    }
    std::erase_if(hosts, [](const HostMemory& host) { return host.need() <= 1; });
    if (hosts.empty()) {
        return Passed();
    }
    const HostMemory& worst = hosts.front();
    Finding finding{
        .title = fmt::format(
            "Forks on {} could need {} of {}{}", worst.host, formatBytes(worst.used + worst.forks),
            formatBytes(worst.total),
            hosts.size() > 1 ? fmt::format(", and {} short too",
                                           counted(std::ssize(hosts) - 1, "more host is", "more hosts are"))
                             : ""),
        .why = "A save, an AOF rewrite or a resync forks the node, and each page written meanwhile is "
               "copied. Without room the fork fails, or the kernel kills a node.",
        .advice =
            "Spread the data over more hosts, keep persistence to replicas, or save one node at a time.",
        .remedy = {Remedy::Kind::AddShards, "slotscope-cli plan add-node TARGET HOST:PORT -o add.json"},
        .evidence = brief(forkExhibit(hosts))};
    for (const HostMemory& host : hosts) {
        std::ranges::copy(idsOf(host.nodes), std::back_inserter(finding.nodes));
    }
    return finding;
}

Ruling evictions(const Case& seen) {
    const ClusterState& state = seen.state;
    double rate = 0;
    bool byDesign = true;
    const NodeList evicting = nodesWhere(state, [&](const Node&, const NodeStatus& status, const Info& info) {
        // On a full node even Slotscope's own buffers push a few keys out.
        constexpr double mostFromLooking = 200;
        const bool evicts =
            status.rates && (status.rates->writes > 0 || status.rates->evictions > mostFromLooking);
        const double own = evicts ? status.rates->evictions : 0;
        rate += own;
        byDesign = byDesign && (own == 0 || isCache(info));
        return own > 0;
    });
    if (evicting.empty()) {
        return Passed();
    }
    // A cache fills evenly. One shard that evicts beside another that is half empty is skew.
    const bool roomElsewhere = !nodesWhere(state, [](const Node& node, const NodeStatus&, const Info& info) {
                                    return !node.slots.empty() && fillOf(info).value_or(1) < 0.5;
                                }).empty();
    Finding finding{.severity = byDesign && !roomElsewhere ? Severity::Info : Severity::Warning,
                    .title = fmt::format("{} {} {} keys a second", nameOf(evicting),
                                         evicting.size() == 1 ? "evicts" : "evict", formatCompact(rate)),
                    .why = !byDesign ? "Only keys with an expiry can be evicted, and most have none. When "
                                       "they run out, writes fail."
                           : roomElsewhere ? "Keys are dropped there while other shards are half empty."
                                           : "That is how a full cache works, as long as its hit rate holds.",
                    .advice = "Nothing needs doing, unless these keys are not meant to be lost.",
                    .evidence = brief(cacheExhibit(state, evicting)),
                    .nodes = idsOf(evicting)};
    if (finding.severity != Severity::Info) {
        adviseOnRoom(finding, state, 1);
    }
    return finding;
}

Ruling clientsNearLimit(const Case& seen) {
    // A deploy or a failover makes clients connect anew while their old connections linger.
    constexpr double near = 0.8;
    constexpr double imminent = 0.95;
    const ClusterState& state = seen.state;
    NodeList full;
    for (const Node& node : state.nodes()) {
        if (isAtMaxClients(state.statusOf(node.id))) {
            full.push_back(&node);
        }
    }
    if (!full.empty()) {
        return Finding{
            .severity = Severity::Critical,
            .title = fmt::format("{} {} at maxclients", nameOf(full), full.size() == 1 ? "is" : "are"),
            .why = "Every new connection is refused, Slotscope's too. Those that are open are still served.",
            .advice = "Restart the client that holds too many connections, or raise maxclients over one that "
                      "is still open.",
            .nodes = idsOf(full)};
    }
    double rejected = 0;
    bool limitKnown = true;
    const NodeList crowded = nodesWhere(state, [&](const Node&, const NodeStatus& status, const Info& info) {
        const double own = status.rates ? status.rates->rejectedConnections.value_or(0) : 0;
        rejected += own;
        limitKnown = limitKnown && clientFill(info);
        return clientFill(info) >= near || own > 0;
    });
    if (crowded.empty()) {
        return limitKnown ? Ruling() : NotChecked{"A server does not tell its maxclients."};
    }
    const Exhibit evidence = brief(clientExhibit(state, crowded));
    const Figure worst = evidence.rows.front().bar;
    return Finding{.severity = rejected > 0 || worst >= imminent ? Severity::Critical : Severity::Warning,
                   .title =
                       rejected > 0
                           ? fmt::format("{} {} {} connections a second", nameOf(crowded),
                                         crowded.size() == 1 ? "rejects" : "reject", formatCompact(rejected))
                           : fmt::format("{} {} {} of maxclients", nameOf(crowded),
                                         crowded.size() == 1 ? "uses" : "use up to", formatPercent(worst)),
                   .why = "At the limit every new connection is refused, an operator's too.",
                   .advice = "Shrink the clients' pools or find the leak, or raise maxclients together with "
                             "the limit on open files.",
                   .remedy = {Remedy::Kind::Setting,
                              fmt::format("CONFIG SET maxclients {:.0f}",
                                          2 * evidence.rows.front().cells[4].value.value_or(10'000))},
                   .evidence = evidence,
                   .nodes = idsOf(crowded)};
}

Ruling coldKeys(const Case& seen) {
    constexpr double most = 0.5;
    // With fewer keys the share is a guess, and with less memory nothing is to be gained.
    constexpr double leastKeys = 100;
    constexpr double leastBytes = 16 * kMiB;
    const ClusterState& state = seen.state;
    const KeySample& sample = *state.slots.sample;
    const auto any = [&](auto predicate) { return !nodesWhere(state, predicate).empty(); };
    const Figure memory = state.slots.memory.sum(state.topology->covered());
    const Figures figures = clusterFigures(state);
    if (figures.keys == 0) {
        return Passed();
    }
    if (!sample.coldShare || sample.agedKeys < std::min(leastKeys, figures.keys.value_or(leastKeys))) {
        return NotChecked{sample.shortfall.empty()
                              ? "Idle times need +object|idletime, and a maxmemory-policy other than LFU."
                              : sample.shortfall};
    }
    if (any([&](const Node& node, const NodeStatus& status, const Info&) {
            return node.isReplica() && status.rates && status.rates->reads >= 1;
        })) {
        return NotChecked{"Replicas serve reads, which a primary's idle times do not show."};
    }
    if (sample.coldShare < most || !(memory >= leastBytes)) {
        const bool young = any([](const Node& node, const NodeStatus&, const Info& info) {
            return !node.slots.empty() && info.number("uptime_in_seconds") < toSeconds(KeySample::kColdAfter);
        });
        return young ? NotChecked{"A primary has been up for less than the day that makes a key cold."}
                     : Ruling();
    }
    const NodeList primaries = nodesWhere(
        state, [](const Node& node, const NodeStatus&, const Info&) { return !node.slots.empty(); });
    return Finding{.severity = Severity::Info,
                   .title =
                       fmt::format("≈ {} of the memory, ≈ {}, has not been touched for a day",
                                   formatPercent(sample.coldShare), formatBytes(*memory * *sample.coldShare)),
                   .why = "Memory is the dearest place for data that nobody reads.",
                   .advice = "Give such keys an expiry or keep them on disk. If all can be rebuilt, let the "
                             "servers evict them.",
                   .evidence = brief(cacheExhibit(state, primaries)),
                   .nodes = idsOf(primaries)};
}

} // namespace

std::span<const Rule> capacityRules() {
    static constexpr std::array rules{
        Rule{"memory-near-limit", memoryNearLimit, Rule::Needs::Info},
        Rule{"memory-full-soon", memoryFullSoon, Rule::Needs::Info, Rule::Temper::Flickering},
        Rule{"fork-headroom", forkHeadroom, Rule::Needs::Info},
        Rule{"evictions", evictions, Rule::Needs::Rates, Rule::Temper::Flickering},
        Rule{"clients-near-limit", clientsNearLimit, Rule::Needs::Info, Rule::Temper::Flickering},
        Rule{"cold-keys", coldKeys, Rule::Needs::Info},
    };
    return rules;
}

} // namespace slotscope
