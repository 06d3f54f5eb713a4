#include "plan/placement_planner.h"

#include "cluster/placement.h"
#include "plan/replica_choice.h"

namespace slotscope {
namespace {

class Placer {
public:
    explicit Placer(const ClusterState& state) : m_state(state) {
        for (const Shard& shard : state.shards) {
            const Node& primary = state.primaryOf(shard);
            if (!state.statuses[shard.primary].up()) {
                continue;
            }
            if (primary.slots.empty() && shard.replicas.empty()) {
                m_homes[&primary] = nullptr;
            }
            for (const int replica : primary.slots.empty() ? std::vector<int>() : shard.replicas) {
                if (holdsCopy(state, state.nodes()[replica])) {
                    m_homes[&state.nodes()[replica]] = &primary;
                }
            }
        }
    }

    bool safe(const Node& primary, const Node* without = nullptr) const {
        return std::ranges::any_of(m_homes, [&](const auto& entry) {
            return entry.second == &primary && entry.first != without &&
                   separation(m_state, *entry.first, primary) > 0;
        });
    }

    bool borrow(const Node& primary) {
        for (auto& [node, home] : m_homes) {
            const bool spare = home == nullptr || safe(*home, node);
            if (spare && separation(m_state, *node, primary) > 0) {
                home = &primary;
                return true;
            }
        }
        return false;
    }

    bool exchange(const Node& primary) {
        for (auto& [own, ownHome] : m_homes) {
            for (auto other = m_homes.begin(); ownHome == &primary && other != m_homes.end(); ++other) {
                if (other->second != nullptr && separation(m_state, *other->first, primary) > 0 &&
                    separation(m_state, *own, *other->second) > 0) {
                    std::swap(ownHome, other->second);
                    return true;
                }
            }
        }
        return false;
    }

    std::vector<Step> steps() const {
        std::vector<Step> steps;
        for (const auto& [node, home] : m_homes) {
            if (home != nullptr && home->id != node->primaryId) {
                steps.emplace_back(ReplicateStep{node->ref(), ShardRef::of(*m_state.topology, *home)});
            }
        }
        return steps;
    }

private:
    const ClusterState& m_state;
    std::map<const Node*, const Node*> m_homes; ///< each movable node's primary; null for a spare node
};

} // namespace

Plan planPlacement(const ClusterState& state) {
    Placer placer(state);
    std::vector<std::string> exposed;
    int headless = 0;
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        headless += !primary.slots.empty() && !state.statuses[shard.primary].up() ? 1 : 0;
        if (!primary.slots.empty() && state.statuses[shard.primary].up() && !placer.safe(primary) &&
            !placer.borrow(primary) && !placer.exchange(primary)) {
            exposed.push_back(shard.name());
        }
    }
    Plan plan = Plan::make(state, "Place replicas on other hosts", placer.steps());
    if (!exposed.empty()) {
        plan.notes.push_back(
            fmt::format("No node can be spared to give {} a replica on another host: add one.",
                        exposed.size() > 4 ? counted(std::ssize(exposed), "shard")
                                           : fmt::format("{}", fmt::join(exposed, ", "))));
    }
    if (headless > 0) {
        plan.notes.push_back(
            fmt::format("Left out, as the primary is down: {}.", counted(headless, "shard")));
    }
    if (plan.steps.empty() && plan.notes.empty()) {
        plan.notes.emplace_back("Every shard has a replica on another host.");
    }
    return plan;
}

} // namespace slotscope
