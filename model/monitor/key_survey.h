#pragma once

#include "monitor/key_walk.h"

namespace slotscope {

/// Estimates each slot's memory from the sizes of its keys. It lives on the I/O loop.
class KeySurvey {
public:
    /// Every key is sized on a node with no more than this.
    static constexpr std::int64_t kKeysPerNode = 500'000;

    struct Pace {
        std::int64_t keyBudget = kKeysPerNode;
        double timeShare = 0;
        std::size_t keysPerSlice = 0;
    };
    static constexpr Pace kBackground{kKeysPerNode, 0.003, 400};
    static constexpr Pace kForeground{kKeysPerNode, 0.25, 4000};

    /// Told what the survey's own commands add to a slot's network counters on a node.
    using OwnTrafficHandler = std::function<void(const NodeId&, Slot, double bytes)>;

    /// `onSettled` runs each time that a walk ends and no other is under way.
    KeySurvey(LinkPool& links, Done onSettled, OwnTrafficHandler onOwnTraffic);

    /// Walks each primary that has key counts but no exact memory, unless it is being walked or was of late.
    void walkDue(const ClusterState& state, const SlotSet& wanted, Pace pace);
    /// Ends the walks under way, and makes every node due.
    void stop();
    bool busy() const;

    /// Fills the gaps in `exact.memory` with estimates, each node's adding up to its dataset.
    SlotData withEstimates(const ClusterState& state, SlotData exact) const;
    /// Rises whenever the estimates would change.
    std::uint64_t revision() const { return m_revision; }

private:
    struct Sizes {
        double keys = 0;
        double bytes = 0;
        double largest = 0;
    };

    struct NodeSurvey {
        std::shared_ptr<KeyWalk> walk;
        TimePoint due;
        std::string refusal;
    };

    void start(const ClusterState& state, const Node& primary, const SlotSet& slots, Pace pace);
    /// The walk under way, once it has seen as much of the slot as the last one did.
    const Sizes& sizesOf(Slot slot) const;
    double estimateNode(const SlotMetric& keys, const Node& primary, const Info& info,
                        std::vector<double>& memory) const;

    LinkPool& m_links;
    Done m_onSettled;
    OwnTrafficHandler m_onOwnTraffic;
    std::map<NodeId, NodeSurvey> m_nodes;
    std::vector<Sizes> m_finished;
    std::vector<Sizes> m_current;
    std::uint64_t m_revision = 0;
};

} // namespace slotscope
