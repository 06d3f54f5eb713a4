#include "series/comparison.h"

#include "cluster/figures.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace slotscope {
namespace {

/// For each later shard, the earlier one that it continues.
using Lineage = std::map<const Shard*, const Shard*>;

/// Two recordings number their shards differently, so shards are matched by their members. Where one has
/// split, the part with more of its slots continues it.
Lineage lineageOf(const ClusterState& before, const ClusterState& after) {
    struct Candidate {
        std::pair<int, bool> likeness;
        const Shard* later;
        const Shard* earlier;
    };
    std::vector<Candidate> candidates;
    for (const Node& node : after.nodes()) {
        const Shard* later = after.shardOf(node.id);
        const Shard* earlier = before.shardOf(node.id);
        if (later != nullptr && earlier != nullptr) {
            const Node& is = after.primaryOf(*later);
            const Node& was = before.primaryOf(*earlier);
            const std::pair likeness((is.slots & was.slots).size(), is.id == was.id);
            // A drained primary that became a replica has not brought its shard along.
            if (likeness.first > 0 || likeness.second || node.isPrimary()) {
                candidates.push_back({likeness, later, earlier});
            }
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::likeness);
    Lineage lineage;
    std::set<const Shard*> continued;
    for (const Candidate& candidate : candidates) {
        if (!lineage.contains(candidate.later) && continued.insert(candidate.earlier).second) {
            lineage[candidate.later] = candidate.earlier;
        }
    }
    return lineage;
}

const Shard* successorOf(const Lineage& lineage, const Shard& earlier) {
    const auto found = std::ranges::find(lineage, &earlier, &Lineage::value_type::second);
    return found == lineage.end() ? nullptr : found->first;
}

std::string laterName(const Lineage& lineage, const Shard& earlier) {
    const Shard* later = successorOf(lineage, earlier);
    return later != nullptr ? later->name() : fmt::format("Former shard {}", earlier.number);
}

std::string_view signOf(Figure change) {
    return change > 0 ? "+" : change && *change < 0 ? "−" : "";
}

Figure magnitude(Figure change) {
    return change ? Figure(std::abs(*change)) : std::nullopt;
}

Exhibit::Cell changeCell(Figure before, Figure after, std::string (*format)(Figure)) {
    const Figure change = before && after ? Figure(*after - *before) : std::nullopt;
    return {fmt::format("{}{}", signOf(change), format(magnitude(change))), change};
}

SlotMetric growthOf(const SlotMetric& before, const SlotMetric& after) {
    if (!before.available() || !after.available()) {
        return SlotMetric::unavailable(before.available()  ? "The later side lacks this figure."
                                       : after.available() ? "The earlier side lacks this figure."
                                                           : "Neither side has this figure.");
    }
    if (before.unit() != after.unit()) {
        return SlotMetric::unavailable("One side counted bytes and the other commands.");
    }
    std::vector<double> values = after.values();
    std::ranges::transform(values, before.values(), values.begin(), std::minus());
    const bool estimated = before.estimated() || after.estimated();
    return {estimated ? SlotMetric::Basis::Estimated : SlotMetric::Basis::Measured, after.unit(),
            std::move(values),
            estimated ? "The difference of estimates: a small one may be only their error." : ""};
}

SlotMetric memoryGrowthOf(const SlotData& before, const SlotData& after) {
    // Without a survey, a node's memory is spread evenly over its keys, and a big key would seem to have
    // gone.
    const auto guessed = [](const SlotData& side) {
        return side.memory.estimated() && side.sample->coverage == 0;
    };
    return guessed(before) || guessed(after) ? SlotMetric::unavailable("No keys had been sized on one side.")
                                             : growthOf(before.memory, after.memory);
}

void compareMaps(const ClusterState& before, const ClusterState& after, const Lineage& lineage,
                 Comparison& result) {
    result.moves = {"Slots moved", {"From", "To", "Slots", "Which"}};
    const auto add = [&](std::string from, std::string to, const SlotSet& slots, const NodeId& node) {
        if (!slots.empty()) {
            result.moves.rows.push_back({{{std::move(from)},
                                          {std::move(to)},
                                          {formatCount(slots.size()), slots.size()},
                                          {slots.brief()}},
                                         {},
                                         node});
        }
    };
    for (const Shard& earlier : before.shards) {
        const SlotSet& had = before.primaryOf(earlier).slots;
        const Shard* successor = successorOf(lineage, earlier);
        const SlotSet lost = had - (successor != nullptr ? after.primaryOf(*successor).slots : SlotSet());
        if (lost.empty()) {
            continue;
        }
        const std::string from = laterName(lineage, earlier);
        for (const Shard& later : after.shards) {
            add(from, later.name(), lost & after.primaryOf(later).slots, after.primaryOf(later).id);
        }
        add(from, "No owner", lost - after.topology->covered(), {});
        result.movedSlots |= lost & after.topology->covered();
    }
    for (const Shard& later : after.shards) {
        const Node& primary = after.primaryOf(later);
        add("No owner", later.name(), primary.slots - before.topology->covered(), primary.id);
    }
    result.moves.note = result.moves.rows.empty() ? "Every slot is with the same shard." : "";
}

bool isOut(const ClusterState& state, const Node& node) {
    return node.failed || state.statusOf(node.id).reach == NodeStatus::Reach::Down;
}

void compareNodes(const ClusterState& before, const ClusterState& after, const Lineage& lineage,
                  Comparison& result) {
    result.nodes = {"Nodes", {"Node", "Change", "Was", "Is"}};
    const auto place = [&](const Node* node, const ClusterState& state, bool earlier) -> std::string {
        const Shard* shard = node != nullptr ? state.shardOf(node->id) : nullptr;
        const std::string of =
            shard == nullptr ? "" : (earlier ? laterName(lineage, *shard) : shard->name()) + " ";
        return node == nullptr ? "" : of + std::string(roleName(node->role));
    };
    // A joining node has a temporary id.
    const auto member = [](const ClusterState& state, const NodeId& id) {
        const Node* node = state.topology->find(id);
        return node != nullptr && !node->handshake ? node : nullptr;
    };
    const auto add = [&](const Node& node, const char* change) {
        result.nodes.rows.push_back({{{node.name()},
                                      {change},
                                      {place(member(before, node.id), before, true)},
                                      {place(member(after, node.id), after, false)}},
                                     {},
                                     node.id});
    };
    result.related = false;
    for (const Node& node : after.nodes() | std::views::filter(std::not_fn(&Node::handshake))) {
        const Node* former = member(before, node.id);
        result.related |= former != nullptr;
        const bool wasOut = former != nullptr && isOut(before, *former);
        if (former != nullptr && wasOut != isOut(after, node)) {
            (wasOut ? result.cameBack : result.wentDown).push_back(node.id);
            add(node, wasOut ? "recovered" : node.failed ? "failed" : "stopped answering");
        }
        if (former == nullptr) {
            result.addedNodes.push_back(node.id);
            add(node, "joined");
        } else if (former->role != node.role) {
            result.roleChanges.push_back(node.id);
            add(node, "changed role");
        } else if (place(former, before, true) != place(&node, after, false)) {
            add(node, "changed shard");
        }
    }
    for (const Node& node : before.nodes()) {
        if (!node.handshake && member(after, node.id) == nullptr) {
            result.removedNodes.push_back(node.id);
            add(node, "left");
        }
    }
    result.nodes.note = result.nodes.rows.empty() ? "The same nodes have the same roles." : "";
}

Exhibit shardGrowth(const ClusterState& before, const ClusterState& after, const Lineage& lineage) {
    Exhibit exhibit{"Growth by shard",
                    {"Shard", "Slots", "Slot change", "Keys", "Key change", "Memory", "Memory change",
                     "Commands", "Command change"},
                    {},
                    {},
                    "The later figures, and how far they are from the earlier."};
    const auto add = [&](std::string name, const Figures& was, const Figures& is, const NodeId& node) {
        exhibit.rows.push_back({{{std::move(name)},
                                 {formatCount(is.slots), is.slots},
                                 changeCell(was.slots, is.slots, formatCount),
                                 {formatCount(is.keys), is.keys},
                                 changeCell(was.keys, is.keys, formatCount),
                                 {formatBytes(is.memory), is.memory},
                                 changeCell(was.memory, is.memory, formatBytes),
                                 {formatRate(is.ops), is.ops},
                                 changeCell(was.ops, is.ops, formatRate)},
                                {},
                                node});
    };
    const Figures absent{.keys = 0, .memory = 0, .ops = 0};
    add("Cluster", clusterFigures(before), clusterFigures(after), {});
    for (const Shard& later : after.shards) {
        const auto earlier = lineage.find(&later);
        add(later.name(), earlier == lineage.end() ? absent : shardFigures(before, *earlier->second),
            shardFigures(after, later), after.primaryOf(later).id);
    }
    for (const Shard& earlier : before.shards) {
        if (successorOf(lineage, earlier) == nullptr) {
            add(laterName(lineage, earlier), shardFigures(before, earlier), absent, {});
        }
    }
    return exhibit;
}

Exhibit slotGrowth(const ClusterState& after, const Comparison& result) {
    constexpr std::ptrdiff_t mostRows = 20;
    const bool byMemory = result.memoryGrowth.available();
    const SlotMetric& ranking = byMemory ? result.memoryGrowth : result.keyGrowth;
    Exhibit exhibit{"Slots that changed most",
                    {"Slot", "Shard", "Key change", "Memory change", "Traffic change"},
                    byMemory ? "Change in memory" : "Change in keys",
                    {},
                    ranking.note()};
    std::vector<Slot> slots = SlotSet::all().list();
    const auto size = [&](Slot slot) { return std::abs(ranking.at(slot).value_or(0)); };
    std::erase_if(slots, [&](Slot slot) { return size(slot) == 0; });
    std::ranges::stable_sort(slots, std::greater(), size);
    for (const Slot slot : slots | std::views::take(mostRows)) {
        const Node* owner = after.topology->ownerOf(slot);
        Exhibit::Row row{{{std::to_string(slot), slot},
                          {owner != nullptr ? after.shardOf(owner->id)->name() : "No owner"}},
                         size(slot) / size(slots.front()),
                         {},
                         slot};
        for (const SlotMetric* growth : {&result.keyGrowth, &result.memoryGrowth, &result.trafficGrowth}) {
            row.cells.push_back({formatChange(*growth, growth->at(slot)), growth->at(slot)});
        }
        exhibit.rows.push_back(std::move(row));
    }
    exhibit.omitted = static_cast<int>(slots.size() - exhibit.rows.size());
    exhibit.note =
        ranking.available() && slots.empty() ? "No slot with known figures has changed." : exhibit.note;
    return exhibit;
}

} // namespace

std::string Comparison::summary() const {
    std::vector<std::string> parts;
    for (const auto& [count, noun, verb] : {std::tuple{std::ptrdiff_t{movedSlots.size()}, "slot", "moved"},
                                            {std::ssize(roleChanges), "node", "changed role"},
                                            {std::ssize(wentDown), "node", "went down"},
                                            {std::ssize(cameBack), "node", "came back"},
                                            {std::ssize(addedNodes), "node", "joined"},
                                            {std::ssize(removedNodes), "node", "left"}}) {
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", counted(count, noun), verb));
        }
    }
    if (!related) {
        return "These are different clusters: they have no node in common";
    }
    if (parts.empty()) {
        return moves.rows.empty() && nodes.rows.empty()
                   ? "The same nodes, roles and slot map"
                   : "The same nodes and roles, and no slot moved between shards";
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string formatChange(const SlotMetric& growth, Figure change) {
    std::string text = growth.format(magnitude(change));
    return text.insert(change && growth.estimated() ? text.find(' ') + 1 : 0, signOf(change));
}

Comparison compare(const ClusterState& before, const ClusterState& after) {
    const Lineage lineage = lineageOf(before, after);
    Comparison result{.keyGrowth = growthOf(before.slots.keys, after.slots.keys),
                      .memoryGrowth = memoryGrowthOf(before.slots, after.slots),
                      .trafficGrowth = growthOf(before.slots.traffic, after.slots.traffic)};
    compareMaps(before, after, lineage, result);
    compareNodes(before, after, lineage, result);
    result.shards = shardGrowth(before, after, lineage);
    result.slots = slotGrowth(after, result);
    return result;
}

} // namespace slotscope
