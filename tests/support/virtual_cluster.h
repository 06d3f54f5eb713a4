#pragma once

#include "monitor/inspector.h"
#include "monitor/measure.h"
#include "operate/apply.h"
#include "sim/simulator.h"

namespace slotscope {

/// The demo cluster with few keys, as `version`.
inline Scenario smallScenario(ServerVersion version = {Product::Redis, {7, 0, 15}}) {
    Scenario scenario = loadScenario("feature-store").value();
    scenario.version = version;
    scenario.data = {.keys = 50'000};
    scenario.traffic.replicaReadShare = 0;
    scenario.traffic.readsPerSecond = scenario.traffic.writesPerSecond = 100;
    return scenario;
}

/// A simulated cluster in virtual time, reached as the product reaches any.
struct VirtualCluster {
    explicit VirtualCluster(Scenario scenario = smallScenario(), std::uint64_t seed = 1)
        : simulator(loop.clock(), std::move(scenario), seed),
          network{loop, simulator, simulator.addresses(), {}, {Origin::Kind::Simulated, "test", true}} {}

    ClusterState state(const MeasureOrder& order = {}) const {
        Courier courier(network, Access::ReadOnly);
        ClusterState seen = Inspector(courier).look().value();
        seen.slots = measureSlots(courier, seen, order);
        return seen;
    }

    /// The founding member of that index: the primaries, then the replicas.
    NodeRef node(int index) const {
        const ClusterState seen = state({.slots = {}});
        return *std::ranges::find(seen.nodes(), simulator.addresses().at(index), &Node::address);
    }

    Outcome apply(const Plan& plan, const ProgressHandler& onProgress = {},
                  const ApplyOptions& options = {}) const {
        return applyPlan(network, plan, options, controls, onProgress);
    }

    Reply call(const NodeRef& to, const Command& command) const {
        return Courier(network, Access::Operate).ask({to, {command}}).value().front();
    }

    VirtualLoop loop;
    Simulator simulator;
    Network network;
    Controls controls;
};

/// Empty if it is done; else why not.
inline std::string failureOf(const Outcome& outcome) {
    return outcome.kind == Outcome::Kind::Done ? "" : outcome.message;
}

} // namespace slotscope
