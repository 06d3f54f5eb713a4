#include "cluster/command_kind.h"
#include "cluster/text.h"
#include "diagnose/key_evidence.h"
#include "diagnose/latency_evidence.h"
#include "diagnose/rule.h"
#include "diagnose/traffic_evidence.h"

#include <algorithm>
#include <set>

namespace slotscope {
namespace {

// The servers' own default for their slow log.
constexpr Duration kSlow = 10ms;
// Clients commonly time out at a few hundred milliseconds, and a busy machine alone does not cause this.
constexpr Duration kStall = 100ms;
constexpr std::int64_t kDefaultSlowLogLength = 128;

Ruling bigKey(const Case& seen) {
    // Reading, deleting or moving this much holds a node for tens of milliseconds or more.
    constexpr double big = 10 * kMiB;
    const ClusterState& state = seen.state;
    std::vector<SurveyedKey> keys = biggestKeys(state);
    std::erase_if(keys, [](const SurveyedKey& key) { return key.bytes < big; });
    if (keys.empty()) {
        return state.slots.sample->shortfall.empty() ? Ruling() : NotChecked{state.slots.sample->shortfall};
    }
    Finding finding{
        .title = keys.size() == 1 ? fmt::format("A key on {} takes ≈ {}", ownerName(state, keys.front().slot),
                                                formatBytes(keys.front().bytes))
                                  : fmt::format("At least {} take over {} each, the biggest ≈ {}",
                                                counted(std::ssize(keys), "key"), formatBytes(big),
                                                formatBytes(keys.front().bytes)),
        .why =
            "A command on the whole of such a key blocks its node, and so does moving its slot key by key.",
        .advice = "Split it. Until then read it in parts, with HSCAN and its kin, and delete it with UNLINK.",
        .remedy = {Remedy::Kind::InspectSlot},
        .evidence = brief(bigKeyExhibit(state, keys))};
    for (const SurveyedKey& key : keys) {
        finding.slots.add(key.slot);
        if (const Node* owner = state.topology->ownerOf(key.slot);
            owner != nullptr && std::ranges::count(finding.nodes, owner->id) == 0) {
            finding.nodes.push_back(owner->id);
        }
    }
    return finding;
}

bool isFlush(const SlowEntry& entry) {
    return entry.command->command == "flushdb" || entry.command->command == "flushall";
}

/// Why a node's slow log could lack a stall of the last `span`; empty if it could not.
std::string_view blindSpotOf(const NodeStatus& status, Duration span) {
    if (!status.slowLog) {
        return "needs +slowlog|get";
    }
    const auto setting = [&](const char* name) {
        return status.settings && status.settings->contains(name)
                   ? parseNumber<std::int64_t>(status.settings->at(name))
                   : std::nullopt;
    };
    const Duration threshold(setting("slowlog-log-slower-than").value_or(0));
    const std::int64_t length = setting("slowlog-max-len").value_or(kDefaultSlowLogLength);
    if (threshold < 0s || threshold > kStall || length == 0) {
        return "is switched off, or too coarse";
    }
    const bool full = std::ssize(*status.slowLog) >= std::min(length, kDefaultSlowLogLength);
    return full && ageOf(status, status.slowLog->back()) < span ? "has overflowed" : "";
}

Ruling passedIfSlowLogsCover(const ClusterState& state, Duration span) {
    const NodeList blind = nodesWhere(state, [&](const Node&, const NodeStatus& status, const Info&) {
        return !blindSpotOf(status, span).empty();
    });
    return blind.empty() ? Ruling()
                         : NotChecked{fmt::format("The slow log of {} {}.", nameOf(blind),
                                                  blindSpotOf(state.statusOf(blind.front()->id), span))};
}

std::string_view adviceOn(const SlowCommand& slow) {
    if (slow.command == "migrate" || slow.command == "restore-asking") {
        return "A slot with a big key was moved. Split such keys before moving their slots, or move them "
               "atomically.";
    }
    if (slow.command.starts_with("eval") || slow.command.starts_with("fcall")) {
        return "Keep scripts short: loop in the client, not in the script.";
    }
    return slow.command == "keys"  ? "Use SCAN in its place."
           : slow.command == "del" ? "Delete big keys with UNLINK."
           : commandKind(slow.command) == CommandKind::Read
               ? "Read large collections in parts, with HSCAN and its kin."
               : "Find who sends it, in the node's own SLOWLOG GET, and make it do less at a time.";
}

/// A finding with these entries as its evidence, the slowest first.
Finding findingOf(const ClusterState& state, std::vector<SlowEntry> entries) {
    std::ranges::stable_sort(entries, std::greater(),
                             [](const SlowEntry& entry) { return entry.command->duration; });
    Finding finding{.evidence = brief(slowLogExhibit(state, entries))};
    std::set<NodeId> named;
    for (const SlowEntry& entry : entries) {
        if (named.insert(entry.node->id).second) {
            finding.nodes.push_back(entry.node->id);
        }
        if (entry.command->slot) {
            finding.slots.add(*entry.command->slot);
        }
    }
    return finding;
}

Ruling slowCommands(const Case& seen) {
    constexpr Duration recent = 10min;
    // One or two are a machine's hiccup.
    constexpr std::size_t several = 3;
    std::vector<SlowEntry> entries = mergedSlowLog(seen.state);
    std::erase_if(entries, [&](const SlowEntry& entry) {
        // A move or a monitor often takes a little longer than a client's command should.
        const bool routine = commandKind(entry.command->command) == CommandKind::Housekeeping;
        return entry.age > recent || entry.command->duration < (routine ? kStall : kSlow) || isFlush(entry);
    });
    const auto slowest =
        std::ranges::max_element(entries, {}, [](const SlowEntry& entry) { return entry.command->duration; });
    const bool stalls = slowest != entries.end() && slowest->command->duration >= kStall;
    if (!stalls && entries.size() < several) {
        return passedIfSlowLogsCover(seen.state, recent);
    }
    Finding finding = findingOf(seen.state, entries);
    finding.severity = stalls ? Severity::Warning : Severity::Info;
    finding.title = fmt::format("{}{} held {} for {}",
                                entries.size() > 1 ? fmt::format("Of {} in {}, ",
                                                                 counted(std::ssize(entries), "slow command"),
                                                                 formatDuration(recent))
                                                   : "",
                                upperCase(slowest->command->command), slowest->node->name(),
                                formatDuration(slowest->command->duration));
    finding.why = "A node runs one command at a time, so every client of that shard waited as long.";
    finding.advice = adviceOn(*slowest->command);
    finding.remedy.kind = slowest->command->slot ? Remedy::Kind::InspectSlot : Remedy::Kind::None;
    return finding;
}

Ruling blockingFlush(const Case& seen) {
    // Flushes tend to come from a schedule, so the last one stays of interest for longer.
    constexpr Duration recent = 1h;
    const ClusterState& state = seen.state;
    std::vector<SlowEntry> entries = mergedSlowLog(state);
    std::erase_if(entries, [&](const SlowEntry& entry) {
        return entry.age > recent || entry.command->duration < kSlow || !isFlush(entry);
    });
    if (entries.empty()) {
        return passedIfSlowLogsCover(state, recent);
    }
    const SlowEntry slowest =
        std::ranges::max(entries, {}, [](const SlowEntry& entry) { return entry.command->duration; });
    // From 7.4 Redis frees the keys on another thread, except on a replica or in a transaction.
    const bool othersWait = slowest.node->isReplica() ||
                            !state.statusOf(slowest.node->id).info()->version().atLeast(Product::Redis, 7, 4);
    Finding finding = findingOf(state, entries);

    finding.title =
        fmt::format("{} {} {} for {}", upperCase(slowest.command->command), othersWait ? "stalled" : "ran on",
                    slowest.node->name(), formatDuration(slowest.command->duration));
    finding.why = othersWait
                      ? "While a node frees its keys it serves nobody, and its replicas then do the same."
                      : "Its caller waited that long. So did every other client, if it ran in a transaction "
                        "or a script.";
    finding.advice = "Flush with ASYNC, or make that the default on every node.";
    finding.remedy = {Remedy::Kind::Setting, "CONFIG SET lazyfree-lazy-user-flush yes"};
    return finding;
}

Ruling lowHitRate(const Case& seen) {
    constexpr double low = 0.5;
    constexpr double leastLookups = 100;
    double lookups = 0;
    double hits = 0;
    bool evicting = false;
    const NodeList serving = nodesWhere(seen.state, [&](const Node&, const NodeStatus& status, const Info&) {
        const bool looksUp = status.rates && status.rates->lookups && status.rates->hitRate;
        lookups += looksUp ? *status.rates->lookups : 0;
        hits += looksUp ? *status.rates->lookups * *status.rates->hitRate : 0;
        evicting = evicting || (status.rates && status.rates->evictions > 0);
        return looksUp;
    });
    if (lookups < leastLookups || hits / lookups >= low) {
        return Passed();
    }
    // Without evictions, misses are the application's own doing and may well be meant.
    return Finding{
        .severity = evicting ? Severity::Warning : Severity::Info,
        .title = fmt::format("{} of {} lookups find their key", formatPercent(hits / lookups),
                             formatRate(lookups)),
        .why =
            evicting
                ? "Keys are evicted before they are read again, so the store behind the cache takes the load."
                : "Each miss is a round trip for nothing, unless the application expects most keys to be "
                  "absent.",
        .advice = evicting ? "Give the cache more memory, or try allkeys-lfu."
                           : "Check the keys' names and expiries.",
        .remedy = {evicting ? Remedy::Kind::AddShards : Remedy::Kind::None},
        .evidence = brief(cacheExhibit(seen.state, serving)),
        .nodes = idsOf(serving)};
}

} // namespace

std::span<const Rule> latencyRules() {
    static constexpr std::array rules{
        Rule{"big-key", bigKey, Rule::Needs::Info},
        Rule{"slow-commands", slowCommands, Rule::Needs::Info},
        Rule{"blocking-flush", blockingFlush, Rule::Needs::Info},
        Rule{"low-hit-rate", lowHitRate, Rule::Needs::Rates, Rule::Temper::Flickering},
    };
    return rules;
}

} // namespace slotscope
