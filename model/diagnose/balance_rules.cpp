#include "cluster/figures.h"
#include "diagnose/key_evidence.h"
#include "diagnose/rule.h"
#include "diagnose/traffic_evidence.h"

#include <algorithm>
#include <ranges>

namespace slotscope {
namespace {

// Below this many commands a second no shard is strained, however they are spread.
constexpr double kNoticeableOps = 1000;
// A rebalance ends within 5% of the mean, so a quarter above it is well worth one.
constexpr double kMemorySkew = 1.25;
// Load varies more than memory does from one minute to the next.
constexpr double kLoadSkew = 1.5;

/// One figure for each shard that owns slots.
struct ShardWeights {
    std::vector<std::pair<const Shard*, double>> weights; ///< the heaviest first
    double mean = 0;

    double of(const Shard* shard) const {
        return std::ranges::find(weights, shard, [](const auto& entry) { return entry.first; })->second;
    }
};

/// Nothing if a shard's figure is unknown.
template <class Weigh>
std::optional<ShardWeights> weighShards(const ClusterState& state, Weigh weigh) {
    ShardWeights all;
    const ShardList shards = servingShards(state);
    for (const Shard* shard : shards) {
        const Figure weight = weigh(*shard);
        if (!weight) {
            return std::nullopt;
        }
        all.weights.emplace_back(shard, *weight);
        all.mean += *weight / static_cast<double>(shards.size());
    }
    std::ranges::stable_sort(all.weights, std::greater(), [](const auto& entry) { return entry.second; });
    return shards.empty() ? std::nullopt : std::optional(all);
}

std::optional<ShardWeights> dataByShard(const ClusterState& state) {
    return weighShards(state, [&](const Shard& shard) {
        const Info* info = state.statuses[shard.primary].info();
        return info != nullptr ? info->keyMemory() : std::nullopt;
    });
}

Exhibit skewExhibit(const ClusterState& state, const ShardWeights& all, const std::string& heading,
                    Exhibit::Cell (*show)(Figure)) {
    Exhibit exhibit{"Shards", {"Shard", "Slots", heading, "Against the mean"}, "Against the greatest"};
    for (const auto& [shard, weight] : all.weights) {
        exhibit.rows.push_back({{cell::words(shard->name()),
                                 cell::count(state.primaryOf(*shard).slots.size()),
                                 show(weight),
                                 {fmt::format("{:.2f}×", weight / all.mean), weight / all.mean}},
                                weight / all.weights.front().second,
                                state.primaryOf(*shard).id});
    }
    return brief(exhibit);
}

Remedy rebalanceRemedy(Remedy::Kind kind, std::string_view by) {
    return {kind, fmt::format("slotscope-cli plan rebalance TARGET --by {} -o rebalance.json", by)};
}

/// The hash tags that load one shard, by memory or by keys.
struct TagSkew {
    const Shard* shard = nullptr;
    std::vector<TagWeight> tags;
    bool byMemory = true;
    double weight = 0; ///< theirs together
    double heaviest = 0;
    double fair = 0; ///< a shard's even part of the cluster
    double shardWeight = 0;
};

/// The fullest shard first.
std::vector<TagSkew> tagSkewsBy(const ClusterState& state, const std::vector<TagWeight>& tags,
                                bool byMemory) {
    // A tag counts from a twentieth of a shard's even part, and a shard's tags matter from a quarter of it.
    constexpr double notable = 0.05;
    constexpr double heavy = 0.25;
    const SlotMetric& metric = byMemory ? state.slots.memory : state.slots.keys;
    const auto shards =
        weighShards(state, [&](const Shard& shard) { return metric.sum(state.primaryOf(shard).slots); });
    if (!shards || shards->weights.size() < 2) {
        return {};
    }
    // With hundreds of shards an ordinary slot is a twentieth of one, and in a toy cluster any tag is.
    const double ordinarySlot = shards->mean * static_cast<double>(shards->weights.size()) / kSlotCount;
    const double least = std::max({notable * shards->mean, 10 * ordinarySlot, byMemory ? 8 * kMiB : 5000});
    std::map<int, TagSkew> byShard;
    for (const TagWeight& tag : tags) {
        const double weight = byMemory ? tag.memory.value_or(0) : tag.keys;
        const Node* owner = state.topology->ownerOf(tag.slot);
        // A tag around one big key is that key's finding.
        if (weight >= least && owner != nullptr && !(byMemory && tag.oneBigKey)) {
            const Shard* shard = state.shardOf(owner->id);
            TagSkew& skew = byShard
                                .try_emplace(shard->number, TagSkew{.shard = shard,
                                                                    .byMemory = byMemory,
                                                                    .fair = shards->mean,
                                                                    .shardWeight = shards->of(shard)})
                                .first->second;
            skew.tags.push_back(tag);
            skew.weight += weight;
            skew.heaviest = std::max(skew.heaviest, weight);
        }
    }
    std::vector<TagSkew> skews;
    std::ranges::copy_if(byShard | std::views::values, std::back_inserter(skews),
                         [&](const TagSkew& skew) { return skew.weight >= heavy * shards->mean; });
    std::ranges::stable_sort(skews, std::greater(), &TagSkew::shardWeight);
    return skews;
}

bool tipsItsShard(const TagSkew& skew) {
    return skew.shardWeight >= 1.15 * skew.fair;
}

Ruling hashTagSkew(const Case& seen) {
    const ClusterState& state = seen.state;
    const std::vector<TagWeight> tags = tagWeights(state);
    auto skews = tagSkewsBy(state, tags, true);
    if (const auto byKeys = tagSkewsBy(state, tags, false);
        !byKeys.empty() &&
        (skews.empty() || (!tipsItsShard(skews.front()) && tipsItsShard(byKeys.front())))) {
        skews = byKeys;
    }
    if (skews.empty()) {
        return state.slots.sample->shortfall.empty() ? Ruling() : NotChecked{state.slots.sample->shortfall};
    }
    const TagSkew* skew = &skews.front();
    std::vector<TagWeight> heavy;
    ShardList shards;
    double weight = 0;
    for (const TagSkew& each : skews) {
        heavy.insert(heavy.end(), each.tags.begin(), each.tags.end());
        shards.push_back(each.shard);
        weight += each.weight;
    }
    std::ranges::stable_sort(heavy, std::greater(),
                             [&](const TagWeight& tag) { return skew->byMemory ? tag.memory : tag.keys; });
    // A slot cannot be split, so no move helps once one tag outweighs a shard's even part.
    const bool movesHelp = std::ranges::max(skews, {}, &TagSkew::heaviest).heaviest <= 1.05 * skew->fair;
    const double total = skew->fair * static_cast<double>(servingShards(state).size());
    Finding finding{
        .severity = tipsItsShard(*skew) ? Severity::Warning : Severity::Info,
        .title = fmt::format("{} on {} {} ≈ {} of all {}",
                             heavy.size() == 1 ? "A hash tag" : counted(std::ssize(heavy), "hash tag"),
                             nameOf(shards), heavy.size() == 1 ? "holds" : "hold",
                             formatPercent(weight / total), skew->byMemory ? "memory" : "keys"),
        .why = fmt::format(
            "Keys with the same tag share one slot, and so one shard. {} has {:.2f}× an even share.",
            skew->shard->name(), skew->shardWeight / skew->fair),
        .advice =
            !movesHelp ? "Moving slots cannot even this out: one tag is more than a shard's share. The tag "
                         "must change, for instance by adding a bucket number inside the braces."
            : tipsItsShard(*skew)
                ? "Moving slots can even this out, as each tag fits within a shard's share. The tag must "
                  "change before it outgrows one."
                : "The shards are even for now. The tag must change before it outgrows a shard's share.",
        .remedy = !movesHelp || !tipsItsShard(*skew) ? Remedy{Remedy::Kind::InspectSlot}
                  : skew->byMemory ? rebalanceRemedy(Remedy::Kind::RebalanceByMemory, "memory")
                                   : rebalanceRemedy(Remedy::Kind::RebalanceByKeys, "keys"),
        .evidence = brief(tagExhibit(state, heavy)),
        .nodes = primaryIdsOf(state, shards)};
    for (const TagWeight& tag : heavy) {
        finding.slots.add(tag.slot);
    }
    return finding;
}

Ruling memorySkew(const Case& seen) {
    // Less than this is lost in a server's own tables and buffers, and troubles nobody.
    constexpr double leastExcess = 16 * kMiB;
    const ClusterState& state = seen.state;
    const auto all = dataByShard(state);
    if (!all) {
        return NotChecked{"A shard's memory is unknown."};
    }
    const auto skews = tagSkewsBy(state, tagWeights(state), true);
    const auto shards = static_cast<double>(all->weights.size());
    for (const auto& [shard, weight] : all->weights) {
        if (weight < kMemorySkew * all->mean) {
            break;
        }
        // What its hash tags account for is their finding, and so is a key that no move could even out.
        const auto tags = std::ranges::find(skews, shard, &TagSkew::shard);
        const auto keys = biggestKeys(state, state.primaryOf(*shard).slots);
        const double explained = (tags != skews.end() ? tags->weight : 0) +
                                 (!keys.empty() && keys.front().bytes > all->mean ? keys.front().bytes : 0);
        const double mean = all->mean - explained / shards;
        if (weight - explained >= std::max(kMemorySkew * mean, mean + leastExcess)) {
            return Finding{.title = fmt::format("{} holds {} of data, {:.2f}× the mean", shard->name(),
                                                formatBytes(weight), weight / all->mean),
                           .why = "The fullest shard decides when the cluster runs out, and takes the "
                                  "longest to save and to resync.",
                           .advice = "Rebalance by memory.",
                           .remedy = rebalanceRemedy(Remedy::Kind::RebalanceByMemory, "memory"),
                           .evidence = skewExhibit(state, *all, "Data", cell::bytes),
                           .nodes = {state.primaryOf(*shard).id}};
        }
    }
    return Passed();
}

/// Each hot slot's share of all traffic, the hottest first.
std::vector<std::pair<Slot, double>> hotSlots(const ClusterState& state) {
    const Figure total = state.slots.traffic.sum(state.topology->covered());
    if (!(total > 0) || !(clusterFigures(state).ops >= kNoticeableOps)) {
        return {};
    }
    // A tenth of a shard's even part, and far above an ordinary slot even with hundreds of shards.
    const double least = std::max(0.1 / static_cast<double>(servingShards(state).size()), 20.0 / kSlotCount);
    std::vector<std::pair<Slot, double>> hot;
    for (const Slot slot : state.slots.traffic.heaviest(10)) {
        if (const double share = *state.slots.traffic.at(slot) / *total;
            share >= least && state.topology->ownerOf(slot) != nullptr) {
            hot.emplace_back(slot, share);
        }
    }
    return hot;
}

// From a quarter of a shard's even part, one slot decides how its shard fares.
bool strainsItsShard(const ClusterState& state, double share) {
    return share * static_cast<double>(servingShards(state).size()) >= 0.25;
}

Ruling hotSlot(const Case& seen) {
    const ClusterState& state = seen.state;
    const SlotMetric& traffic = state.slots.traffic;
    const auto hot = hotSlots(state);
    if (hot.empty()) {
        return traffic.sum(state.topology->covered())
                   ? Ruling()
                   : NotChecked{traffic.available() ? "Some slots' traffic is unknown." : traffic.note()};
    }
    const auto [hottest, share] = hot.front();
    const bool movesHelp = share * static_cast<double>(servingShards(state).size()) <= 1.05;
    Finding finding{.severity = strainsItsShard(state, share) ? Severity::Warning : Severity::Info,
                    .title = fmt::format(
                        "{} {} on {} takes {}{} of all traffic",
                        hot.size() > 1 ? fmt::format("Of {} hot slots, slot", hot.size()) : "Slot", hottest,
                        ownerName(state, hottest), traffic.estimated() ? "≈ " : "", formatPercent(share)),
                    .why = "One slot is served by one shard, so more shards do not spread its load.",
                    .advice = movesHelp ? "A rebalance by load moves other slots away from it. Reading from "
                                          "replicas, or caching in the clients, takes load off it."
                                        : "Moving slots cannot even this out. Read from replicas, cache in "
                                          "the clients, or split the key or its hash tag.",
                    .remedy = movesHelp && strainsItsShard(state, share)
                                  ? rebalanceRemedy(Remedy::Kind::RebalanceByLoad, "load")
                                  : Remedy{Remedy::Kind::InspectSlot},
                    .evidence = {"Hot slots",
                                 {"Slot", "Shard", "Traffic", "Of all"},
                                 "Share of the traffic",
                                 "Its main hash tag",
                                 traffic.note()},
                    .nodes = {state.topology->ownerOf(hottest)->id}};
    for (const auto& [slot, part] : hot) {
        finding.slots.add(slot);
        const auto tags = tagWeights(state, {slot, slot});
        const bool tagged = !tags.empty() && 2 * tags.front().keys > state.slots.keys.at(slot);
        finding.evidence.rows.push_back({{cell::slot(slot),
                                          cell::words(ownerName(state, slot)),
                                          {traffic.format(traffic.at(slot)), traffic.at(slot)},
                                          cell::about(cell::percent(part), traffic.estimated())},
                                         part,
                                         {},
                                         slot,
                                         tagged ? std::optional(tags.front().name) : std::nullopt});
    }
    return finding;
}

/// Over the last half minute where there is one, so that a burst is no skew.
Figure recentOps(const Case& seen, const Shard& shard) {
    const Figure now = shardFigures(seen.state, shard).ops;
    double sum = 0;
    double count = 0;
    for (const Sample& sample :
         seen.timeline.series(SeriesKey::shard(shard.number, Metric::Ops), seen.state.time - 30s)) {
        sum += sample.gap() ? 0 : sample.high;
        count += sample.gap() ? 0 : 1;
    }
    return now && count > 0 ? Figure(sum / count) : now;
}

Ruling loadSkew(const Case& seen) {
    const ClusterState& state = seen.state;
    const auto all = weighShards(state, [&](const Shard& shard) { return recentOps(seen, shard); });
    if (!all) {
        return NotChecked{"A shard's throughput is unknown."};
    }
    const auto [shard, ops] = all->weights.front();
    const auto shards = static_cast<double>(all->weights.size());
    // What its hot slots account for is their finding.
    double explained = 0;
    const auto hot = hotSlots(state);
    for (const auto& [slot, share] : hot) {
        explained +=
            strainsItsShard(state, hot.front().second) && state.primaryOf(*shard).slots.contains(slot)
                ? share * shards * all->mean
                : 0;
    }
    if (ops < std::max(kNoticeableOps, kLoadSkew * all->mean) ||
        ops - explained < std::max(kNoticeableOps, kLoadSkew * (all->mean - explained / shards))) {
        return Passed();
    }
    return Finding{
        .title =
            fmt::format("{} serves {}, {:.2f}× the mean", shard->name(), formatRate(ops), ops / all->mean),
        .why =
            "A node runs commands on one core, so the busiest shard caps the cluster while the others idle.",
        .advice = "Rebalance by load. That needs traffic per slot, counted by the servers or sampled.",
        .remedy = rebalanceRemedy(Remedy::Kind::RebalanceByLoad, "load --sample-traffic 3"),
        .evidence = skewExhibit(state, *all, "Commands", cell::rate),
        .nodes = {state.primaryOf(*shard).id}};
}

Ruling idleReplicas(const Case& seen) {
    const ClusterState& state = seen.state;
    double reads = 0;
    double spread = 0;
    const NodeList replicas = nodesWhere(state, [&](const Node& node, const NodeStatus& status, const Info&) {
        const double served = status.rates ? status.rates->reads : 0;
        reads += served;
        spread += node.isReplica() ? served : 0;
        return node.isReplica();
    });
    // One read in a hundred is health checks, not a choice to read from replicas.
    if (replicas.empty() || reads < kNoticeableOps || spread >= reads / 100) {
        return Passed();
    }
    return Finding{.severity = Severity::Info,
                   .title = fmt::format("Replicas serve {} of {} reads", formatPercent(spread / reads),
                                        formatRate(reads)),
                   .why = "Primaries do all the work. That is right if reads must never be stale, and "
                          "otherwise wastes the replicas.",
                   .advice = "Set the clients to read from replicas; they then send READONLY.",
                   .evidence = brief(readSplitExhibit(state)),
                   .nodes = idsOf(replicas)};
}

} // namespace

std::span<const Rule> balanceRules() {
    static constexpr std::array rules{
        Rule{"memory-skew", memorySkew, Rule::Needs::Info},
        Rule{"load-skew", loadSkew, Rule::Needs::Rates, Rule::Temper::Flickering},
        Rule{"hot-slot", hotSlot, Rule::Needs::Rates, Rule::Temper::Flickering},
        Rule{"hash-tag-skew", hashTagSkew, Rule::Needs::Info},
        Rule{"idle-replicas", idleReplicas, Rule::Needs::Rates, Rule::Temper::Flickering},
    };
    return rules;
}

} // namespace slotscope
