#include "tests/live/contract_cluster.h"

#include "link/socket_transport.h"
#include "link/thread_loop.h"
#include "sim/simulator.h"

namespace slotscope {
namespace {

constexpr int kContractKeysPerSlot = 8;

Pipeline contractKeys() {
    Pipeline commands;
    std::map<Slot, int> counts;
    for (int number = 0; std::ssize(commands) < (ContractCluster::kLastFilledSlot + 1) * kContractKeysPerSlot;
         ++number) {
        const std::string key = "key:" + std::to_string(number);
        if (const Slot slot = keySlot(key);
            slot <= ContractCluster::kLastFilledSlot && counts[slot]++ < kContractKeysPerSlot) {
            commands.push_back({"SET", key, "value"});
        }
    }
    return commands;
}

} // namespace

void ContractCluster::addRows() {
    QTest::addColumn<QString>("server");
    QTest::addColumn<bool>("simulated");
    for (const char* name : {"redis-7.0", "redis-8.8", "valkey-9.1"}) {
        QTest::addRow("real-%s", name) << name << false;
        QTest::addRow("simulated-%s", name) << name << true;
    }
}

ContractCluster::ContractCluster(const ServerBuild& build, bool simulated)
    : m_version(ServerVersion::parse(build.name.startsWith("valkey") ? Product::Valkey : Product::Redis,
                                     build.name.section('-', 1).toStdString())) {
    for (const Address& address : simulated ? startSimulator() : startServers(build)) {
        m_probes.emplace_back(*m_loop, *m_transport, address).call({"AUTH", kPassword});
    }
}

std::vector<Address> ContractCluster::startServers(const ServerBuild& build) {
    ClusterOptions options{.server = {.password = kPassword}};
    if (m_version.hasSlotStats()) {
        options.server.arguments = {"--cluster-slot-stats-enabled", "yes"};
    }
    m_live = std::make_unique<LiveCluster>(build, options);
    m_live->route(contractKeys());
    m_live->waitUntilSettled();
    m_live->addSpare();
    (*m_live)[1].call({"ACL", "SETUSER", "default", "-flushall"});
    m_loop = std::make_unique<ThreadLoop>();
    m_transport = std::make_unique<SocketTransport>(m_loop->clock());
    std::vector<Address> addresses;
    addresses.reserve(m_live->size());
    for (int index = 0; index < m_live->size(); ++index) {
        addresses.push_back((*m_live)[index].address());
    }
    return addresses;
}

std::vector<Address> ContractCluster::startSimulator() {
    m_loop = std::make_unique<VirtualLoop>();
    auto simulator = std::make_unique<Simulator>(
        m_loop->clock(), Scenario{.version = m_version,
                                  .spareNodes = 1,
                                  .slotStats = true,
                                  .password = kPassword,
                                  .deniedCommands = {"flushall"},
                                  .data = {.keys = kContractKeysPerSlot * kSlotCount, .type = "string"}});
    std::vector<Address> addresses = simulator->addresses();
    addresses.push_back(simulator->spareAddresses().front());
    m_transport = std::move(simulator);
    return addresses;
}

bool ContractCluster::eventually(const std::function<bool()>& condition) {
    // Real servers take up to twice their node timeout to agree that a node has failed.
    const TimePoint deadline = m_loop->clock().now() + 60s;
    while (!condition()) {
        if (m_loop->clock().now() > deadline) {
            return false;
        }
        Timer pause;
        m_loop->await([&](const Done& done) { pause = m_loop->clock().after(20ms, done); });
        m_loop->run([&] { pause = {}; });
    }
    return true;
}

bool ContractCluster::agreeOnOwner(Slot slot, int owner) {
    const NodeId id = (*this)[owner].id();
    return eventually([&] {
        return std::all_of(m_probes.begin(), m_probes.begin() + kSpare,
                           [&](Probe& node) { return node.view().find(id)->slots.contains(slot); });
    });
}

void ContractCluster::freeze(int index) {
    if (m_live) {
        (*m_live)[index].freeze();
    } else {
        static_cast<Simulator&>(*m_transport).freeze((*this)[index].address());
    }
}

void ContractCluster::thaw(int index) {
    if (m_live) {
        (*m_live)[index].thaw();
    } else {
        static_cast<Simulator&>(*m_transport).restore((*this)[index].address());
    }
}

ContractCluster* ContractClusters::forCurrentRow() {
    QFETCH_GLOBAL(QString, server);
    QFETCH_GLOBAL(bool, simulated);
    std::unique_ptr<ContractCluster>& cluster = m_clusters[server + (simulated ? " simulated" : "")];
    if (!cluster) {
        if (const ServerBuild build = ServerBuild::named(server); simulated || !build.server.isEmpty()) {
            cluster = std::make_unique<ContractCluster>(build, simulated);
        }
    }
    return cluster.get();
}

std::string mismatches(Probe& node, const std::vector<ExpectedReply>& exchanges) {
    std::string report;
    for (const auto& [command, expected] : exchanges) {
        if (const std::string actual = shown(node.call(command)); actual != expected) {
            report +=
                fmt::format("\n{}\n  gave     {}\n  expected {}", fmt::join(command, " "), actual, expected);
        }
    }
    return report;
}

} // namespace slotscope
