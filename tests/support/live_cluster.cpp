#include "tests/support/live_cluster.h"

#include "tests/support/waiting.h"

#include <random>
#include <set>

namespace slotscope {
namespace {

void expectOk(const Reply& reply) {
    if (reply.isError()) {
        throw std::runtime_error(reply.text);
    }
}

NodesView viewOf(LiveServer& server) {
    return parseNodes(server.call({"CLUSTER", "NODES"}).text).value_or(NodesView{});
}

} // namespace

LiveCluster::LiveCluster(const ServerBuild& build, const ClusterOptions& options)
    : m_build(build), m_options(options.server) {
    // Spares each test the five seconds that a primary waits for more replicas before its first sync.
    m_options.arguments << "--repl-diskless-sync-delay"
                        << "0";
    const int count = options.primaries * (1 + options.replicasEach);
    for (int index = 0; index < count; ++index) {
        LiveServer& server = addSpare(options.hosts.empty() ? m_options.host : options.hosts.at(index));
        expectOk(server.call({"CLUSTER", "SET-CONFIG-EPOCH", std::to_string(index + 1)}));
        if (index < options.primaries) {
            Command add{"CLUSTER", "ADDSLOTS"};
            for (Slot slot = 0; slot < kSlotCount; ++slot) {
                if (options.fragmented ? slot % options.primaries == index
                                       : slot >= kSlotCount * index / options.primaries &&
                                             slot < kSlotCount * (index + 1) / options.primaries) {
                    add.push_back(std::to_string(slot));
                }
            }
            expectOk(server.call(add));
        }
        // Meeting every pair is quicker than waiting for gossip.
        for (int other = 0; other < index; ++other) {
            const LiveServer& peer = *m_servers[other];
            expectOk(
                server.call({"CLUSTER", "MEET", peer.address().host, std::to_string(peer.clusterPort())}));
        }
    }
    for (int index = options.primaries; index < count; ++index) {
        const NodeId& primary = m_servers[index % options.primaries]->id();
        waitUntil("a replica knows its primary", [&] {
            return !m_servers[index]->call({"CLUSTER", "REPLICATE", primary}).isError();
        });
    }
    waitUntil("all nodes have met", [&] { return std::ssize(topology().nodes()) == count; });
    waitUntilSettled();
}

LiveServer& LiveCluster::addSpare(const std::string& host) {
    ServerOptions options = m_options;
    options.host = host;
    return *m_servers.emplace_back(std::make_unique<LiveServer>(m_build, options));
}

LiveServer& LiveCluster::server(std::string_view id) {
    const auto found = std::ranges::find(m_servers, id, &LiveServer::id);
    return *m_servers.at(found - m_servers.begin());
}

Topology LiveCluster::topology() {
    for (const auto& server : m_servers) {
        if (Topology seen(server->running() ? viewOf(*server).nodes : std::vector<Node>());
            !seen.covered().empty()) {
            return seen;
        }
    }
    return Topology();
}

Replies LiveCluster::route(const Pipeline& commands) {
    const Topology map = topology();
    std::map<NodeId, std::vector<std::size_t>> indexes;
    for (std::size_t index = 0; index < commands.size(); ++index) {
        indexes[map.ownerOf(keySlot(commands[index].at(1)))->id].push_back(index);
    }
    Replies replies(commands.size());
    for (const auto& [id, own] : indexes) {
        Pipeline pipeline;
        std::ranges::transform(own, std::back_inserter(pipeline),
                               [&](std::size_t index) { return commands[index]; });
        Replies answers = server(id).client().callAll(pipeline);
        for (std::size_t index = 0; index < own.size(); ++index) {
            replies[own[index]] = std::move(answers[index]);
        }
    }
    return replies;
}

void LiveCluster::fill(int keys, int valueBytes, const std::string& prefix) {
    const int batch = std::clamp(4'000'000 / valueBytes, 1, 20'000);
    // Random letters, so that the servers' compression does not shrink what a move has to carry.
    std::string letters(valueBytes + 1000, 'v');
    std::ranges::generate(
        letters, [random = std::minstd_rand()]() mutable { return static_cast<char>('0' + random() % 64); });
    for (int first = 0; first < keys; first += batch) {
        Pipeline commands;
        for (int index = first; index < std::min(keys, first + batch); ++index) {
            commands.push_back(
                {"SET", prefix + std::to_string(index), letters.substr(index % 1000, valueBytes)});
        }
        std::ranges::for_each(route(commands), expectOk);
    }
}

int LiveCluster::missingFromFill(int keys, const std::string& prefix) {
    Pipeline commands;
    for (int index = 0; index < keys; ++index) {
        commands.push_back({"EXISTS", prefix + std::to_string(index)});
    }
    return keys - static_cast<int>(std::ranges::count(route(commands), Reply::number(1)));
}

std::int64_t LiveCluster::keyCount() {
    std::int64_t keys = 0;
    const Topology map = topology();
    for (const Node& node : map.nodes()) {
        keys += node.isPrimary() && server(node.id).running() ? server(node.id).call({"DBSIZE"}).integer : 0;
    }
    return keys;
}

bool LiveCluster::settled() {
    const Topology map = topology();
    const auto roles = [](const std::vector<Node>& nodes) {
        std::set<std::tuple<NodeId, NodeId, std::string>> lines;
        for (const Node& node : nodes) {
            lines.emplace(node.id, node.primaryId, node.slots.toString());
        }
        return lines;
    };
    return std::ranges::none_of(map.nodes(), &Node::handshake) &&
           std::ranges::all_of(map.nodes(), [&](const Node& node) {
               LiveServer& member = server(node.id);
               if (!member.running()) {
                   return true;
               }
               if (roles(viewOf(member).nodes) != roles(map.nodes()) ||
                   !member.call({"CLUSTER", "INFO"}).text.starts_with("cluster_state:ok")) {
                   return false;
               }
               if (!node.isReplica()) {
                   return true;
               }
               LiveServer& primary = server(node.primaryId);
               const auto written = std::stoll(primary.infoField("master_repl_offset"));
               return member.infoField("master_link_status") == "up" &&
                      std::stoll(member.infoField("slave_repl_offset")) >= written &&
                      primary.call({"INFO", "replication"}).text.find("state=wait_bgsave") ==
                          std::string::npos;
           });
}

void LiveCluster::waitUntilSettled() {
    waitUntil(
        "the cluster has settled", [this] { return settled(); }, 120s);
}

std::string LiveCluster::checkProblems() {
    QProcess check;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (!password().empty()) {
        environment.insert("REDISCLI_AUTH", QString::fromStdString(password()));
    }
    check.setProcessEnvironment(environment);
    check.setProcessChannelMode(QProcess::MergedChannels);
    check.start(m_build.cli, {"--cluster", "check", QString::fromStdString(ownerOf(0).address().toString())});
    const bool passed =
        check.waitForFinished() && check.exitStatus() == QProcess::NormalExit && check.exitCode() == 0;
    return passed ? "" : "check failed: " + check.readAll().toStdString();
}

} // namespace slotscope
