#pragma once

#include "sim/simulator.h"
#include "tests/model/sim/probe.h"

#include <deque>

namespace slotscope {

/// A simulator in virtual time, with a connection to each member and then to each spare node.
class Sandbox {
public:
    explicit Sandbox(Scenario scenario = featureStore(), std::uint64_t seed = 1)
        : simulator(loop.clock(), std::move(scenario), seed) {
        for (const auto& addresses : {simulator.addresses(), simulator.spareAddresses()}) {
            for (const Address& address : addresses) {
                nodes.emplace_back(loop, simulator, address);
            }
        }
    }

    static Scenario featureStore() { return loadScenario("feature-store").value(); }

    Probe& operator[](int index) { return nodes.at(index); }
    Probe connect(int index) { return {loop, simulator, nodes.at(index).address()}; }
    void advance(Duration duration) { loop.clock().advance(duration); }

    /// Opens the slot and moves its keys, but leaves it to the caller to close.
    void carry(Slot slot, int source, int target) {
        nodes[target].setSlot(slot, "IMPORTING", nodes[source]);
        nodes[source].setSlot(slot, "MIGRATING", nodes[target]);
        nodes[source].migrate(nodes[target].address(), nodes[source].keys(slot));
    }

    void move(Slot slot, int source, int target) {
        carry(slot, source, target);
        nodes[target].setSlot(slot, "NODE", nodes[target]);
        nodes[source].setSlot(slot, "NODE", nodes[target]);
    }

    VirtualLoop loop;
    Simulator simulator;
    std::deque<Probe> nodes;
};

} // namespace slotscope
