#pragma once

#include "monitor/slot_samples.h"
#include "monitor/survey_order.h"

namespace slotscope {

/// Sizes keys, to estimate each slot's memory and to find hash tags and big keys. It lives on the I/O loop.
class KeySurvey {
public:
    /// Told what the survey's own commands add to a slot's network counters on a node.
    using OwnTrafficHandler = std::function<void(const NodeId&, Slot, double bytes)>;

    /// `onSettled` runs each time that a walk ends and no other is under way.
    KeySurvey(LinkPool& links, Done onSettled, OwnTrafficHandler onOwnTraffic);

    /// Walks each primary that has key counts, unless it is being walked or was of late.
    void walkDue(const ClusterState& state, const SlotSet& wanted, const SurveyPace& pace);
    /// Sizes some keys of one slot now, and keeps what it finds in the sample.
    void inspect(const ClusterState& state, Slot slot);
    /// Ends the walks under way, and makes every node due.
    void stop();
    bool busy() const;

    /// Adds the sample, and fills the gaps in `exact.memory` with estimates, each node's adding up to its
    /// dataset.
    SlotData withEstimates(const ClusterState& state, SlotData exact) const;
    /// Rises whenever the estimates would change.
    std::uint64_t revision() const { return m_revision; }

private:
    struct NodeSurvey {
        std::shared_ptr<KeyWalk> walk;
        TimePoint due;
        std::string problem; ///< why its last walk failed
        bool denied = false;
        bool walked = false;
    };

    void start(const WalkOrder& order);
    /// The crowded slots that a walk only sampled, whole, if a big key may hide in them.
    std::optional<WalkOrder> secondLook(const WalkOrder& first) const;
    void noteOwnTraffic(const NodeId& node, const SizedKey& key) const;
    std::string shortfall(const ClusterState& state, const SlotMetric& keys) const;
    double estimateNode(const SlotMetric& keys, const Node& primary, const Info& info,
                        std::vector<double>& memory) const;

    LinkPool& m_links;
    Done m_onSettled;
    OwnTrafficHandler m_onOwnTraffic;
    std::map<NodeId, NodeSurvey> m_nodes;
    SlotSamples m_samples;
    std::shared_ptr<KeyWalk> m_inspection;
    bool m_trafficCounted = false;
    std::uint64_t m_revision = 0;
};

} // namespace slotscope
