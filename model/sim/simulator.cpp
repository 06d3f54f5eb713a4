#include "sim/simulator.h"

#include "sim/connection.h"
#include "sim/faults.h"

namespace slotscope {
namespace {

std::vector<Address> addressesOf(std::span<const sim::Server> servers) {
    std::vector<Address> addresses;
    for (const sim::Server& server : servers) {
        addresses.push_back(server.address);
    }
    return addresses;
}

} // namespace

Simulator::Simulator(Clock& clock, Scenario scenario, std::uint64_t seed)
    : m_world(std::make_unique<sim::World>(clock, std::move(scenario), seed)) {}

Simulator::~Simulator() = default;

std::unique_ptr<Connection> Simulator::open(const Address& address) {
    return sim::connectTo(*m_world, address);
}

const Scenario& Simulator::scenario() const {
    return m_world->scenario;
}

std::vector<Address> Simulator::addresses() const {
    return addressesOf(std::span(m_world->servers).first(m_world->servers.size() - scenario().spareNodes));
}

std::vector<Address> Simulator::spareAddresses() const {
    return addressesOf(std::span(m_world->servers).last(scenario().spareNodes));
}

void Simulator::kill(const Address& address) {
    if (sim::Server* server = m_world->serverAt(address)) {
        sim::stopServer(*m_world, *server, sim::Server::State::Killed);
    }
}

void Simulator::freeze(const Address& address) {
    if (sim::Server* server = m_world->serverAt(address)) {
        sim::stopServer(*m_world, *server, sim::Server::State::Frozen);
    }
}

void Simulator::restore(const Address& address) {
    if (sim::Server* server = m_world->serverAt(address)) {
        sim::resumeServer(*m_world, *server);
    }
}

void Simulator::setLatency(Duration roundTrip) {
    m_world->roundTrip = roundTrip;
}

void Simulator::setWorkloadRunning(bool running) {
    m_world->workload.setRunning(running, m_world->now());
}

std::int64_t Simulator::lostKeys() const {
    return m_world->lostKeys;
}

} // namespace slotscope
