#pragma once

#include "link/clock.h"
#include "link/transport.h"
#include "sim/drill.h"
#include "sim/scenario.h"

namespace slotscope {

namespace sim {
class World;
}

/// A cluster that exists only here, and answers real commands as its scenario's version would.
///
/// It has no thread and takes all time from the clock, which must outlive it. The same seed and the same
/// calls give the same run. A fault for an address where no node is does nothing.
class Simulator : public Transport {
public:
    Simulator(Clock& clock, Scenario scenario, std::uint64_t seed = 1);
    ~Simulator() override;

    std::unique_ptr<Connection> open(const Address& address) override;

    const Scenario& scenario() const;
    /// The founding members. Unless the scenario lists them: the primaries in slot order, then the replicas,
    /// taking the primaries in turn.
    std::vector<Address> addresses() const;
    /// The nodes that started outside the cluster.
    std::vector<Address> spareAddresses() const;

    /// Does nothing if it fails.
    Result<> start(const Drill& drill);
    /// Those in force, the oldest first.
    std::vector<ActiveDrill> drills() const;
    /// Ends them all. What they caused stays: failovers, and keys that were made or flushed.
    void heal();
    /// The oldest first. An outage ends, and another begins, whenever its slots or its cause change.
    const std::vector<Outage>& outages() const;

    /// Its connections break, and new ones are refused.
    void kill(const Address& address);
    /// It accepts connections and commands, and answers nothing.
    void freeze(const Address& address);
    /// Restarts a killed node, with its id and keys, or thaws a frozen one.
    void restore(const Address& address);
    void setLatency(Duration roundTrip);
    /// While it is not running, the only commands are those that connections send.
    void setWorkloadRunning(bool running);

    /// Keys that the cluster dropped because a node lost a slot that still held them.
    std::int64_t lostKeys() const;
    /// Writes that a replica had not received when it became the primary.
    std::int64_t lostWrites() const;
    /// The highest used_memory that each node has had since it started, by its present id.
    std::map<NodeId, std::int64_t> peakMemory() const;

private:
    std::unique_ptr<sim::World> m_world;
};

} // namespace slotscope
