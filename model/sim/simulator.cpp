#include "sim/simulator.h"

#include "sim/connection.h"
#include "sim/drills.h"
#include "sim/faults.h"
#include "sim/memory.h"

namespace slotscope {
namespace {

std::vector<Address> addressesOf(const sim::World& world, bool spare) {
    std::vector<Address> addresses;
    for (const sim::Server& server : world.servers) {
        if (server.setup.spare == spare && server.address.dialable()) {
            addresses.push_back(server.address);
        }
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
    return addressesOf(*m_world, false);
}

std::vector<Address> Simulator::spareAddresses() const {
    return addressesOf(*m_world, true);
}

Result<> Simulator::start(const Drill& drill) {
    return sim::startDrill(*m_world, drill);
}

std::vector<ActiveDrill> Simulator::drills() const {
    std::vector<ActiveDrill> inForce;
    std::ranges::copy_if(m_world->drills, std::back_inserter(inForce),
                         [&](const ActiveDrill& active) { return sim::isInForce(*m_world, active); });
    return inForce;
}

void Simulator::heal() {
    sim::healDrills(*m_world);
}

const std::vector<Outage>& Simulator::outages() const {
    return m_world->outages;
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

std::int64_t Simulator::lostWrites() const {
    return std::llround(m_world->lostWrites);
}

std::map<NodeId, std::int64_t> Simulator::peakMemory() const {
    std::map<NodeId, std::int64_t> peaks;
    for (sim::Server& server : m_world->servers) {
        peaks[server.id()] = sim::notePeak(*m_world, server);
    }
    return peaks;
}

} // namespace slotscope
