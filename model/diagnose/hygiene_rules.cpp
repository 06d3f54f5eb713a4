#include "cluster/node_summary.h"
#include "diagnose/rule.h"
#include "diagnose/setup_evidence.h"
#include "diagnose/traffic_evidence.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace slotscope {
namespace {

/// Those that do not have the commonest value.
std::vector<NodeId> oddOnesOut(const SettingSpread& spread) {
    const auto usual = std::ranges::max_element(spread.nodesByValue, {},
                                                [](const auto& entry) { return entry.second.size(); });
    std::vector<NodeId> odd;
    for (const auto& [value, nodes] : spread.nodesByValue) {
        if (value != usual->first) {
            std::ranges::copy(idsOf(nodes), std::back_inserter(odd));
        }
    }
    return odd;
}

Ruling versionDrift(const Case& seen) {
    const SettingSpread spread = versionSpread(seen.state);
    if (spread.nodesByValue.size() < 2) {
        return Passed();
    }
    std::set<std::string> releases;
    for (const std::string& version : spread.nodesByValue | std::views::keys) {
        releases.insert(version.substr(0, version.rfind('.')));
    }
    // Patch versions share their dump format.
    return Finding{.severity = releases.size() > 1 ? Severity::Warning : Severity::Info,
                   .title =
                       fmt::format("{} run at once: {}", counted(std::ssize(spread.nodesByValue), "version"),
                                   fmt::join(spread.nodesByValue | std::views::keys, ", ")),
                   .why = "An older node cannot load a newer one's data, so a resync or a slot move in that "
                          "direction can fail.",
                   .advice = "Upgrade the older nodes: replicas first, then fail over and upgrade the rest.",
                   .evidence = brief(spreadExhibit("Versions", {spread})),
                   .nodes = oddOnesOut(spread)};
}

Ruling configDrift(const Case& seen) {
    const std::vector<SettingSpread> drifting = driftingSettings(seen.state);
    if (drifting.empty()) {
        const NodeList closed = nodesWhere(
            seen.state, [](const Node&, const NodeStatus& status, const Info&) { return !status.settings; });
        return closed.empty()
                   ? Ruling()
                   : NotChecked{fmt::format("Most settings of {} need +config|get.", nameOf(closed))};
    }
    return Finding{
        .severity = std::ranges::any_of(drifting, &SettingSpread::risky) ? Severity::Warning : Severity::Info,
        .title = fmt::format("Nodes differ in {}",
                             fmt::join(drifting | std::views::transform(&SettingSpread::name), ", ")),
        .why = "What the cluster does then depends on which node is primary, and changes with each failover.",
        .advice = "Set the same value everywhere with CONFIG SET, and keep it with CONFIG REWRITE or in the "
                  "files that you deploy.",
        .evidence = brief(spreadExhibit("Settings that differ", drifting)),
        .nodes = oddOnesOut(drifting.front())};
}

Ruling persistenceFailing(const Case& seen) {
    const ClusterState& state = seen.state;
    const NodeList failing = nodesWhere(state, [](const Node&, const NodeStatus& status, const Info&) {
        return persistenceOf(status).trouble;
    });
    if (failing.empty()) {
        return Passed();
    }
    Exhibit evidence{"Nodes", {"Node", "Role", "State", "Changes not saved"}};
    for (const Node* node : failing) {
        const NodeStatus& status = state.statusOf(node->id);
        evidence.rows.push_back({{cell::words(node->name()), cell::words(placeOf(state, *node)),
                                  cell::words(persistenceOf(status).text),
                                  cell::count(status.figure("rdb_changes_since_last_save"))},
                                 {},
                                 node->id});
    }
    return Finding{.severity = std::ranges::any_of(failing, &Node::isPrimary) ? Severity::Critical
                                                                              : Severity::Warning,
                   .title = fmt::format("{} cannot save to disk", nameOf(failing)),
                   .why = "A restart would lose what is unsaved, and by default such a primary refuses "
                          "writes with MISCONF.",
                   .advice = "The server's log names the cause: usually a full disk, a folder's permissions, "
                             "or no memory for the fork.",
                   .evidence = brief(evidence),
                   .nodes = idsOf(failing)};
}

Ruling nonDefaultDatabase(const Case& seen) {
    std::set<int> others;
    const NodeList nodes = nodesWhere(seen.state, [&](const Node& node, const NodeStatus&, const Info& info) {
        std::ranges::remove_copy(info.databases(), std::inserter(others, others.end()), 0);
        return node.isPrimary() &&
               std::ranges::any_of(info.databases(), [](int database) { return database != 0; });
    });
    if (nodes.empty()) {
        return Passed();
    }
    return Finding{.title =
                       fmt::format("{} {} keys in {} {}", nameOf(nodes), nodes.size() == 1 ? "holds" : "hold",
                                   others.size() == 1 ? "database" : "databases", fmt::join(others, ", ")),
                   .why = "Only Valkey 9 has more databases than 0 in a cluster. Other servers and many "
                          "tools cannot take those keys, which blocks a migration.",
                   .advice = "Move them to database 0 under a prefix, or mute this if they are meant.",
                   .evidence = databaseExhibit(seen.state, answeringNodes(seen.state)),
                   .nodes = idsOf(nodes)};
}

/// The nodes that give any of these errors, and how many they give in all.
std::pair<NodeList, double> nodesGiving(const ClusterState& state,
                                        std::initializer_list<std::string_view> codes) {
    double total = 0;
    NodeList nodes = nodesWhere(state, [&](const Node&, const NodeStatus& status, const Info&) {
        const double before = total;
        for (const std::string_view code : codes) {
            total += status.rates ? errorRate(*status.rates, code) : 0;
        }
        return total > before;
    });
    return {std::move(nodes), total};
}

Ruling crossSlotErrors(const Case& seen) {
    // More than somebody's slip at a prompt.
    constexpr double least = 2;
    const auto [nodes, rate] = nodesGiving(seen.state, {"CROSSSLOT"});
    if (rate < least) {
        return Passed();
    }
    return Finding{
        .title = fmt::format("{} commands a second fail with CROSSSLOT", formatCompact(rate)),
        .why = "A command, transaction or script names keys in several slots, and none of it runs.",
        .advice =
            "Split such commands by slot in the client, or give keys that belong together one hash tag.",
        .remedy = {Remedy::Kind::None, "slotscope-cli keyslot KEY..."},
        .evidence = brief(errorExhibit(seen.state, nodes)),
        .nodes = idsOf(nodes)};
}

Ruling redirectStorm(const Case& seen) {
    // A client that keeps its slot map is redirected a few times after a change, and then no more.
    constexpr double least = 20;
    constexpr double leastShare = 0.05;
    const ClusterState& state = seen.state;
    const auto [nodes, rate] = nodesGiving(state, {"MOVED", "ASK"});
    double served = 0;
    for (const Node* node : nodes) {
        served += state.statusOf(node->id).rates->ops;
    }
    if (rate < least || rate < leastShare * (rate + served)) {
        return Passed();
    }
    return Finding{
        .severity = state.move ? Severity::Info : Severity::Warning,
        .title = fmt::format("{} commands a second are redirected, {} of those sent to {}",
                             formatCompact(rate), formatPercent(rate / (rate + served)), nameOf(nodes)),
        .why = state.move ? "Slots are moving, so this should end with the move."
                          : "Each costs another round trip. Clients hold a stale slot map or none, or read "
                            "from replicas without READONLY.",
        .advice = "Use a cluster client, and let it refresh its slot map on MOVED and at intervals.",
        .evidence = brief(errorExhibit(state, nodes)),
        .nodes = idsOf(nodes)};
}

} // namespace

std::span<const Rule> hygieneRules() {
    static constexpr std::array rules{
        Rule{"version-drift", versionDrift, Rule::Needs::Info},
        Rule{"config-drift", configDrift, Rule::Needs::Info, Rule::Temper::Settling},
        Rule{"persistence-failing", persistenceFailing, Rule::Needs::Info},
        Rule{"non-default-db", nonDefaultDatabase, Rule::Needs::Info},
        Rule{"crossslot-errors", crossSlotErrors, Rule::Needs::Rates, Rule::Temper::Flickering},
        Rule{"redirect-storm", redirectStorm, Rule::Needs::Rates, Rule::Temper::Flickering},
    };
    return rules;
}

} // namespace slotscope
