#include "cluster/nodes_view.h"
#include "sim/commands/call.h"

namespace slotscope::sim {
namespace {

Node describe(const World& world, const View& view, ServerIndex index) {
    const auto idOf = [&](ServerIndex other) { return world.servers[other].ids[view.lines[other].identity]; };
    const Line& line = view.lines[index];
    Node node;
    node.id = idOf(index);
    if (line.standing != Standing::Replaced) {
        node.address = world.servers[index].address;
        const int busPort = world.servers[index].setup.node.busPort;
        node.busPort = busPort > 0 || !node.address.dialable() ? busPort : node.address.port + 10'000;
    }
    node.hostname = world.servers[index].setup.node.hostname;
    node.noFailover = world.servers[index].setup.node.noFailover;
    node.role = line.isPrimary() ? Role::Primary : Role::Replica;
    node.primaryId = line.isPrimary() || !view.lines[line.primary].known ? "" : idOf(line.primary);
    node.configEpoch = view.shownEpoch(index);
    node.failed = line.standing == Standing::Failed;
    node.suspected = line.standing == Standing::Suspected;
    node.slots = line.slots;
    return node;
}

void writeText(const World& world, SharedView& shared) {
    for (const Server& server : world.servers) {
        shared.lineStarts.push_back(shared.text.size());
        if (shared.view.lines[server.index].known) {
            const Node node = describe(world, shared.view, server.index);
            shared.text += formatNodes({&node, 1});
        }
    }
    shared.lineStarts.push_back(shared.text.size());
}

std::string ownLine(World& world, const Server& server) {
    Node node = describe(world, server.view(), server.index);
    // A node learns its own IP from the first peer that it meets.
    if (!server.hasMet) {
        node.address.host.clear();
    }
    const Server& holder = server.isValkey() ? world.primaryOf(server) : server;
    for (const auto& [slot, peer] : holder.migrating) {
        node.markers.push_back({slot, Marker::Direction::Migrating, world.servers[peer].id()});
    }
    for (const auto& [slot, peer] : holder.importing) {
        node.markers.push_back({slot, Marker::Direction::Importing, world.servers[peer].id()});
    }
    return formatNodes({&node, 1}, node.id);
}

Reply clusterNodes(Call& call) {
    SharedView& shared = *call.server.shared;
    if (shared.text.empty()) {
        writeText(call.world, shared);
    }
    const std::string own = ownLine(call.world, call.server);
    std::string text;
    text.reserve(shared.text.size() + own.size());
    text.append(shared.text, 0, shared.lineStarts[call.server.index])
        .append(own)
        .append(shared.text, shared.lineStarts[call.server.index + 1]);
    call.cost = 30us + Duration(text.size() / 100);
    return Reply::bulk(std::move(text));
}

Reply clusterInfo(Call& call) {
    const View& view = call.server.view();
    int assigned = 0;
    int suspected = 0;
    int failed = 0;
    int known = 0;
    int size = 0;
    for (const Line& line : view.lines) {
        const int slots = line.slots.size();
        assigned += slots;
        suspected += line.standing == Standing::Suspected ? slots : 0;
        failed += line.standing == Standing::Failed ? slots : 0;
        known += line.known ? 1 : 0;
        size += slots > 0 ? 1 : 0;
    }
    const auto messages = (call.world.now() - call.server.startedAt) / 1s * (known > 1 ? 2 : 0);
    return Reply::bulk(fmt::format(
        "cluster_state:{}\r\ncluster_slots_assigned:{}\r\ncluster_slots_ok:{}\r\ncluster_slots_pfail:{}\r\n"
        "cluster_slots_fail:{}\r\ncluster_known_nodes:{}\r\ncluster_size:{}\r\ncluster_current_epoch:{}\r\n"
        "cluster_my_epoch:{}\r\ncluster_stats_messages_sent:{}\r\ncluster_stats_messages_received:{}\r\n"
        "total_cluster_links_buffer_limit_exceeded:0\r\n",
        call.server.shared->isUp() ? "ok" : "fail", assigned, assigned - suspected - failed, suspected,
        failed, known, size, view.currentEpoch, view.shownEpoch(call.server.index), messages, messages));
}

/// Each primary that the view knows, followed by its replicas.
std::map<ServerIndex, std::vector<Node>> shardsIn(const Call& call) {
    const View& view = call.server.view();
    std::map<ServerIndex, std::vector<Node>> shards;
    for (const bool primaries : {true, false}) {
        for (ServerIndex index = 0; index < std::ssize(view.lines); ++index) {
            if (const Line& line = view.lines[index]; line.known && line.isPrimary() == primaries) {
                shards[primaries ? index : line.primary].push_back(describe(call.world, view, index));
            }
        }
    }
    return shards;
}

Reply clusterSlots(Call& call) {
    Replies ranges;
    for (const auto& [index, members] : shardsIn(call)) {
        for (const auto [first, last] : members.front().slots.ranges()) {
            Reply& range = ranges.emplace_back(Reply::array({Reply::number(first), Reply::number(last)}));
            for (const Node& node : members) {
                if (node.isPrimary() || !node.failed) {
                    range.elements.push_back(
                        Reply::array({Reply::bulk(node.address.host), Reply::number(node.address.port),
                                      Reply::bulk(node.id), Reply::array({})}));
                }
            }
        }
    }
    std::ranges::sort(ranges, {}, [](const Reply& range) { return range[0].integer; });
    call.cost = 10us + 1us * std::ssize(ranges);
    return Reply::array(std::move(ranges));
}

Reply clusterShards(Call& call) {
    Replies shards;
    for (const auto& [index, members] : shardsIn(call)) {
        Reply slots = Reply::array({});
        for (const auto [first, last] : members.front().slots.ranges()) {
            slots.elements.insert(slots.elements.end(), {Reply::number(first), Reply::number(last)});
        }
        const Server& primary = call.world.servers[index];
        const auto offset = std::llround(call.world.workload.cost({.writes = primary.data->writes}).bytesIn);
        Reply nodes = Reply::array({});
        for (const Node& node : members) {
            nodes.elements.push_back(
                fieldList({{"id", Reply::bulk(node.id)},
                           {"port", Reply::number(node.address.port)},
                           {"ip", Reply::bulk(node.address.host)},
                           {"endpoint", Reply::bulk(node.address.host)},
                           {"role", Reply::bulk(node.isPrimary() ? "master" : "replica")},
                           {"replication-offset", Reply::number(offset)},
                           {"health", Reply::bulk(node.failed ? "fail" : "online")}}));
        }
        shards.push_back(fieldList({{"slots", slots}, {"nodes", nodes}}));
    }
    call.cost = 10us + 2us * std::ssize(shards);
    return Reply::array(std::move(shards));
}

} // namespace

std::vector<CommandSpec> topologyCommands() {
    return {{"cluster|nodes", 2, clusterNodes},
            {"cluster|info", 2, clusterInfo},
            {"cluster|slots", 2, clusterSlots},
            {"cluster|shards", 2, clusterShards},
            {"cluster|keyslot", 3, [](Call& call) { return Reply::number(keySlot(call.arguments[0])); }},
            {"cluster|myid", 2, [](Call& call) { return Reply::bulk(call.server.id()); }}};
}

} // namespace slotscope::sim
