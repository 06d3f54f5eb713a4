#include "cluster/figures.h"
#include "cluster/placement.h"
#include "diagnose/rule.h"
#include "diagnose/traffic_evidence.h"

#include <algorithm>

namespace slotscope {
namespace {

Remedy repairRemedy() {
    return {Remedy::Kind::Repair, "slotscope-cli plan repair TARGET -o repair.json"};
}

NodeList workingReplicas(const ClusterState& state, const Shard& shard) {
    NodeList replicas;
    for (const int index : shard.replicas) {
        if (!isDown(state, state.nodes()[index])) {
            replicas.push_back(&state.nodes()[index]);
        }
    }
    return replicas;
}

Ruling nodeDown(const Case& seen) {
    const ClusterState& state = seen.state;
    NodeList down;
    for (const Node& node : state.nodes()) {
        if (isDown(state, node)) {
            down.push_back(&node);
        }
    }
    if (down.empty()) {
        return Passed();
    }
    std::ranges::stable_sort(down, std::greater(), [](const Node* node) { return node->slots.size(); });
    Finding finding{.evidence = {"Nodes", {"Node", "Role", "Slots", "The cluster says", "Seen from here"}},
                    .nodes = idsOf(down)};
    for (const Node* node : down) {
        finding.slots |= node->slots;
        finding.evidence.rows.push_back(
            {{cell::words(node->name()), cell::words(placeOf(state, *node)), cell::count(node->slots.size()),
              cell::words(node->failed             ? "failed"
                          : node->suspected        ? "suspected"
                          : node->address.port > 0 ? "up"
                                                   : "no address"),
              cell::words(state.statusOf(node->id).problem)},
             {},
             node->id});
    }
    finding.evidence = brief(finding.evidence);
    const bool agreed =
        std::ranges::any_of(down, [](const Node* node) { return node->failed || node->address.port == 0; });
    finding.severity = finding.slots.empty() ? Severity::Warning : Severity::Critical;
    finding.title = fmt::format(
        "{} {} {}{}", nameOf(down), down.size() == 1 ? "is" : "are", agreed ? "down" : "not answering",
        finding.slots.empty() ? "" : ", with " + counted(finding.slots.size(), "slot"));
    finding.why = finding.slots.empty()
                      ? "No slot depends on it now, but the cluster has less to fall back on."
                      : "Keys in those slots cannot be read or written until a primary serves them again.";
    finding.why +=
        agreed ? "" : " The cluster has not declared it failed, so the fault may lie between here and there.";
    const Node& worst = *down.front();
    if (const NodeStatus& status = state.statusOf(worst.id);
        isHeldByScript(status) || status.figure("loading") == 1) {
        const bool script = isHeldByScript(status);
        finding.title =
            fmt::format("{} is {}{}{}", worst.name(), script ? "held by a script" : "loading its data",
                        worst.slots.empty() ? "" : ", with " + counted(worst.slots.size(), "slot"),
                        down.size() > 1 ? fmt::format("; {} in all serve nobody", nameOf(down)) : "");
        finding.why = "Until that ends it refuses its clients' commands, and the cluster elects no replica, "
                      "as it still answers the other nodes.";
        finding.advice = script ? "Kill the script. If it has already written, only SHUTDOWN NOSAVE ends it, "
                                  "and a replica must take over."
                                : "Wait for it.";
        finding.remedy = script ? Remedy{Remedy::Kind::Setting, "SCRIPT KILL"} : Remedy();
        return finding;
    }
    const NodeList heirs =
        finding.slots.empty() ? NodeList() : workingReplicas(state, *state.shardOf(worst.id));
    if (!heirs.empty()) {
        finding.advice = "Bring it back, wait for the cluster to elect a replica, or promote one yourself.";
        finding.remedy = {
            Remedy::Kind::Failover,
            fmt::format("slotscope-cli plan failover TARGET {} --force -o failover.json", heirs.front()->id)};
    } else if (finding.slots.empty()) {
        finding.advice = "Bring it back, or remove it if it is gone for good.";
        finding.remedy = {Remedy::Kind::RemoveNode,
                          fmt::format("slotscope-cli plan remove-node TARGET {} -o remove.json", worst.id)};
    } else {
        finding.advice = "Bring it back: no replica can take its place.";
    }
    return finding;
}

Ruling uncoveredSlots(const Case& seen) {
    const SlotSet slots = SlotSet::all() - seen.state.topology->covered();
    if (slots.empty()) {
        return Passed();
    }
    return Finding{
        .severity = Severity::Critical,
        .title = fmt::format("{} without an owner: {}", counted(slots.size(), "slot"), slots.brief()),
        .why = "Their keys cannot be read or written, and by default the whole cluster refuses commands.",
        .advice = "A repair gives each to the node that holds its keys, or else to a shard with room.",
        .remedy = repairRemedy(),
        .slots = slots};
}

/// Only a primary's own line shows its markers, and only its own view can differ.
Ruling passedIfEveryPrimaryAnswers(const ClusterState& state) {
    if (state.origin.kind == Origin::Kind::NodeList) {
        return NotChecked{"A list of nodes is one node's view, and shows only that node's open slots."};
    }
    ShardList silent = servingShards(state);
    std::erase_if(silent, [&](const Shard* shard) { return state.statuses[shard->primary].up(); });
    return silent.empty() ? Ruling() : NotChecked{fmt::format("No primary of {} answers.", nameOf(silent))};
}

Ruling openSlot(const Case& seen) {
    const ClusterState& state = seen.state;
    const SlotSet& slots = state.topology->openSlots();
    if (slots.empty()) {
        return passedIfEveryPrimaryAnswers(state);
    }
    Finding finding{.severity = state.move ? Severity::Info : Severity::Warning,
                    .title = fmt::format("{} {}: {}", counted(slots.size(), "slot"),
                                         state.move ? "being moved" : "left open", slots.brief()),
                    .why = "An open slot's keys can be on two nodes. Clients are redirected, and commands on "
                           "several keys fail with TRYAGAIN.",
                    .advice =
                        state.move
                            ? "Let the move finish."
                            : "A repair counts the keys on both ends and closes the slot without losing any.",
                    .remedy = state.move ? Remedy() : repairRemedy(),
                    .evidence = {"Markers", {"Slot", "Node", "Is", "Other end"}},
                    .slots = slots};
    for (const Node& node : state.nodes()) {
        for (const Marker& marker : node.markers) {
            const Node* peer = state.topology->find(marker.peer);
            finding.evidence.rows.push_back(
                {{cell::slot(marker.slot), cell::words(node.name()),
                  cell::words(marker.direction == Marker::Direction::Migrating ? "migrating to"
                                                                               : "importing from"),
                  cell::words(peer != nullptr ? peer->name() : "an unknown node")},
                 {},
                 node.id,
                 marker.slot});
        }
        if (!node.markers.empty()) {
            finding.nodes.push_back(node.id);
        }
    }
    finding.evidence = brief(finding.evidence);
    return finding;
}

Ruling viewsDisagree(const Case& seen) {
    const ClusterState& state = seen.state;
    if (state.move) {
        return NotChecked{"Views differ for a moment after each slot that moves, and slots are moving."};
    }
    Finding finding{.why = "Clients that ask such a node are sent to the wrong one, and two owners of a slot "
                           "can both take its writes.",
                    .advice = "The higher config epoch wins once the nodes hear each other. Look for a "
                              "partition; if it stays so, repair.",
                    .remedy = repairRemedy(),
                    .evidence = {"Views that differ", {"Node", "Slots", "Which"}}};
    NodeList nodes;
    for (const Dissent& dissent : state.dissent) {
        nodes.push_back(state.topology->find(dissent.node));
        finding.slots |= dissent.slots;
        finding.evidence.rows.push_back(
            {{cell::words(nodes.back()->name()), cell::count(dissent.slots.size()),
              cell::words(dissent.slots.brief())},
             {},
             dissent.node});
    }
    if (nodes.empty()) {
        return passedIfEveryPrimaryAnswers(state);
    }
    finding.title =
        fmt::format("{} {} with the rest about who owns {}", nameOf(nodes),
                    nodes.size() == 1 ? "disagrees" : "disagree", counted(finding.slots.size(), "slot"));
    finding.nodes = idsOf(nodes);
    finding.evidence = brief(finding.evidence);
    return finding;
}

Exhibit placementExhibit(const ClusterState& state, const ShardList& shards) {
    Exhibit exhibit{"Shards", {"Shard", "Primary", "Host", "Replicas", "Working"}};
    for (const Shard* shard : shards) {
        const Node& primary = state.primaryOf(*shard);
        exhibit.rows.push_back(
            {{cell::words(shard->name()), cell::words(primary.name()), cell::words(hostOf(state, primary)),
              cell::count(static_cast<double>(shard->replicas.size())),
              cell::count(static_cast<double>(workingReplicas(state, *shard).size()))},
             {},
             primary.id});
    }
    return brief(exhibit);
}

Ruling noReplica(const Case& seen) {
    const ClusterState& state = seen.state;
    ShardList alone = servingShards(state);
    std::erase_if(alone, [&](const Shard* shard) {
        return !workingReplicas(state, *shard).empty() || isDown(state, state.primaryOf(*shard));
    });
    if (alone.empty()) {
        return Passed();
    }
    return Finding{
        .title = fmt::format("{} {} no working replica", nameOf(alone), alone.size() == 1 ? "has" : "have"),
        .why =
            "If such a primary stops, nothing can take over: its slots stay down, and unsaved data is lost.",
        .advice = "Add a replica on another host.",
        .remedy = {Remedy::Kind::AddReplicas,
                   fmt::format("slotscope-cli plan add-node TARGET HOST:PORT --replica-of {} -o add.json",
                               state.primaryOf(*alone.front()).id)},
        .evidence = placementExhibit(state, alone),
        .nodes = primaryIdsOf(state, alone)};
}

Ruling sharedHost(const Case& seen) {
    const ClusterState& state = seen.state;
    const ShardList serving = servingShards(state);
    std::map<std::string, ShardList> primariesOn;
    ShardList exposed;
    for (const Shard* shard : serving) {
        const std::string host = hostOf(state, state.primaryOf(*shard));
        const NodeList replicas = workingReplicas(state, *shard);
        if (host.empty()) {
            continue;
        }
        primariesOn[host].push_back(shard);
        if (!replicas.empty() && std::ranges::all_of(replicas, [&](const Node* replica) {
                return hostOf(state, *replica) == host;
            })) {
            exposed.push_back(shard);
        }
    }
    Finding finding{
        .title = fmt::format("{} {} every copy on one host", nameOf(exposed),
                             exposed.size() == 1 ? "has" : "have"),
        .why = "Losing that host takes the primary and its replicas together.",
        .advice = "Give each shard a replica on another host. Where an address does not tell the host, label "
                  "the nodes.",
        .remedy = {Remedy::Kind::Placement, "slotscope-cli plan placement TARGET -o placement.json"}};
    // An election needs the votes of more than half of the primaries. With two, no placement gives that.
    const auto crowded = std::ranges::find_if(primariesOn, [&](const auto& host) {
        return serving.size() > 2 && 2 * host.second.size() >= serving.size();
    });
    if (exposed.empty() && crowded != primariesOn.end()) {
        exposed = crowded->second;
        finding = {.title = fmt::format("{} runs {} of the {} primaries", crowded->first, exposed.size(),
                                        serving.size()),
                   .why = "Without that host no majority is left to elect a replica, so the cluster stops.",
                   .advice = "Fail some of them over to replicas on other hosts.",
                   .remedy = {Remedy::Kind::Failover}};
    }
    if (exposed.empty()) {
        return Passed();
    }
    // All on loopback is a development cluster, which nobody expects to outlive its machine.
    const bool development = std::ranges::all_of(state.nodes(), [&](const Node& node) {
        const std::string host = hostOf(state, node);
        return host.starts_with("127.") || host == "::1" || host == "localhost" || host.empty();
    });
    finding.severity = development ? Severity::Info : Severity::Warning;
    finding.evidence = placementExhibit(state, exposed);
    finding.nodes = primaryIdsOf(state, exposed);
    return finding;
}

Ruling replicationLag(const Case& seen) {
    // Offsets are read a moment apart, so under heavy writes only seconds' worth of the stream is real lag.
    constexpr double leastBytes = kMiB;
    constexpr double leastSeconds = 5;
    const ClusterState& state = seen.state;
    bool broken = false;
    const NodeList behind = nodesWhere(state, [&](const Node& node, const NodeStatus&, const Info&) {
        // With its primary down, the cause is another finding's.
        const NodeStatus& primary = state.statusOf(node.primaryId);
        if (!node.isReplica() || !primary.up()) {
            return false;
        }
        const ReplicaLink link = replicaLink(state, node);
        const bool cutOff =
            link.state == ReplicaLink::State::Disconnected || link.state == ReplicaLink::State::Syncing;
        const Figure written = primary.rates ? primary.rates->replicationBytes : std::nullopt;
        broken |= cutOff;
        return cutOff || (written && link.lagBytes >= std::max(leastBytes, *written * leastSeconds));
    });
    if (behind.empty()) {
        return Passed();
    }
    const Exhibit evidence = brief(replicationExhibit(state, behind));
    return Finding{
        .title = fmt::format("{} {} {}", nameOf(behind), behind.size() == 1 ? "is" : "are",
                             broken ? "not in step with the primary"
                                    : (behind.size() == 1 ? "" : "up to ") +
                                          evidence.rows.front().cells[3].text + " behind"),
        .why = "Reads there are stale, and a failover now would lose the writes that have not arrived.",
        .advice = "Look at the replica's load and its network. If it syncs again and again, raise the "
                  "primary's repl-backlog-size and client-output-buffer-limit.",
        .evidence = evidence,
        .nodes = idsOf(behind)};
}

} // namespace

std::span<const Rule> availabilityRules() {
    static constexpr std::array rules{
        Rule{"node-down", nodeDown},
        Rule{"uncovered-slots", uncoveredSlots},
        Rule{"open-slot", openSlot, Rule::Needs::Map, Rule::Temper::Settling},
        Rule{"views-disagree", viewsDisagree, Rule::Needs::Map, Rule::Temper::Settling},
        Rule{"no-replica", noReplica},
        Rule{"shared-host", sharedHost},
        Rule{"replication-lag", replicationLag, Rule::Needs::Rates, Rule::Temper::Settling},
    };
    return rules;
}

} // namespace slotscope
