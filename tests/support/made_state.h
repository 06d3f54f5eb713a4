#pragma once

#include "cluster/cluster_state.h"
#include "plan/check.h"

namespace slotscope {

/// The id of node `index` in a made state.
inline NodeId idOf(int index) {
    return fmt::format("{:040x}", 0xa000 + index);
}

/// Puts a cluster's state together by hand, for pure rules. Node N is at 192.0.2.N+1.
class MadeState {
public:
    /// Primaries that share the slots evenly, then a replica for each if asked.
    explicit MadeState(int primaries = 3, bool withReplicas = true) {
        for (int index = 0; index < primaries * (withReplicas ? 2 : 1); ++index) {
            const int shard = index % primaries;
            Node& node = add(index < primaries ? NodeId() : idOf(shard));
            node.configEpoch = shard + 1;
            if (index < primaries) {
                node.slots = {kSlotCount * shard / primaries, kSlotCount * (shard + 1) / primaries - 1};
            }
        }
    }

    /// A primary without slots, or a replica of `primaryId`.
    Node& add(const NodeId& primaryId = {}) {
        const int index = static_cast<int>(nodes.size());
        info.push_back({{"redis_version", "7.0.15"},
                        {"used_memory", "1000000"},
                        {"total_system_memory", "1000000000000"},
                        {"master_link_status", "up"},
                        {"master_repl_offset", "100"},
                        {"slave_repl_offset", "100"},
                        {"db0", "keys=1000"}});
        Node& node = nodes.emplace_back();
        node.id = idOf(index);
        node.address = {fmt::format("192.0.2.{}", index % 250 + 1), 7000 + index / 250};
        node.role = primaryId.empty() ? Role::Primary : Role::Replica;
        node.primaryId = primaryId;
        return node;
    }

    ClusterState build() const {
        ClusterState state{.topology = std::make_shared<Topology>(nodes), .slots = slots};
        state.shards = groupShards(*state.topology);
        state.statuses.resize(nodes.size());
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            std::string text;
            for (const auto& [name, value] : info[index]) {
                text += fmt::format("{}:{}\r\n", name, value);
            }
            state.statuses[state.topology->indexOf(nodes[index].id)] =
                info[index].empty()
                    ? NodeStatus{NodeStatus::Reach::Down, "Cannot reach " + nodes[index].name() + "."}
                    : NodeStatus{.reach = NodeStatus::Reach::Up, .lastInfo = std::make_shared<Info>(text)};
        }
        return state;
    }

    static SlotMetric everySlot(SlotMetric::Unit unit, double value) {
        return {SlotMetric::Basis::Measured, unit, std::vector<double>(kSlotCount, value)};
    }

    std::vector<Node> nodes;
    std::vector<std::map<std::string, std::string>> info; ///< a node with none is down
    SlotData slots{everySlot(SlotMetric::Unit::Keys, 1), everySlot(SlotMetric::Unit::Bytes, 100)};
};

/// The names of the checks with that verdict, joined by commas.
inline std::string namesOf(const Checks& checks, Check::Verdict verdict = Check::Verdict::Failed) {
    std::string names;
    for (const Check& check : checks) {
        names += check.verdict != verdict ? "" : (names.empty() ? "" : ",") + check.name;
    }
    return names;
}

} // namespace slotscope
