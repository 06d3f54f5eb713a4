#include "sim/served_cluster.h"

#include "link/open_files.h"
#include "sim/layout.h"
#include "sim/served_client.h"

#include <QTcpServer>

namespace slotscope {
namespace {

constexpr auto kLoopback = "127.0.0.1";
constexpr int kLastPort = 65'535;

/// Each node needs a file to listen on, and one for each client.
Result<> raiseFileLimit(std::size_t nodes) {
    const std::uint64_t limit = raiseOpenFileLimit();
    if (const std::size_t needed = 2 * nodes + 32; limit < needed) {
        return badInput(
            "Serving {} nodes takes at least {} open files, and the hard limit is {}: see ulimit -Hn.", nodes,
            needed, limit);
    }
    return {};
}

} // namespace

ServedCluster::ServedCluster(Scenario scenario, std::uint64_t seed)
    : m_simulator(m_clock, std::move(scenario), seed) {
    m_simulator.setLatency({}); // the sockets have their own
}

ServedCluster::~ServedCluster() = default;

Result<std::unique_ptr<ServedCluster>> ServedCluster::start(const Scenario& scenario, int firstPort,
                                                            std::uint64_t seed) {
    Scenario served = withMembers(scenario, seed);
    const auto nodes = static_cast<int>(served.members.size());
    if (firstPort < 1 || firstPort > kLastPort - nodes + 1) {
        return badInput("The {} nodes need a port each, so the first must be from 1 to {}.", nodes,
                        kLastPort - nodes + 1);
    }
    if (const auto raised = raiseFileLimit(served.members.size()); !raised) {
        return passOn(raised);
    }
    for (int index = 0; index < nodes; ++index) {
        Node& node = served.members[index].node;
        node.address = {kLoopback, firstPort + index};
        // Nothing listens there, but parsers want a port.
        node.busPort = (node.address.port + 10'000 - 1) % kLastPort + 1;
        // One machine stands in for all the hosts.
        served.members[index].hostMemory *= (nodes + served.nodesPerHost - 1) / served.nodesPerHost;
    }
    std::unique_ptr<ServedCluster> cluster(new ServedCluster(std::move(served), seed));
    for (const Scenario::Member& member : cluster->m_simulator.scenario().members) {
        if (const auto listening = cluster->listen(member.node.address); !listening) {
            return passOn(listening);
        }
    }
    return cluster;
}

Result<> ServedCluster::listen(const Address& address) {
    QTcpServer* listener = m_listeners.emplace_back(std::make_unique<QTcpServer>()).get();
    listener->setListenBacklogSize(511);
    if (!listener->listen(QHostAddress(kLoopback), static_cast<quint16>(address.port))) {
        return badInput("Cannot listen on {}: {}.", address.toString(),
                        listener->errorString().toStdString());
    }
    QObject::connect(listener, &QTcpServer::newConnection, [this, listener, address] {
        while (QTcpSocket* socket = listener->nextPendingConnection()) {
            sim::serveClient(*socket, m_simulator.open(address));
        }
    });
    // Out of files, Qt stops accepting for good.
    QObject::connect(listener, &QTcpServer::acceptError,
                     [listener] { QTimer::singleShot(100ms, listener, &QTcpServer::resumeAccepting); });
    return {};
}

} // namespace slotscope
