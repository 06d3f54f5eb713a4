#pragma once

#include "monitor/key_survey.h"
#include "monitor/slot_sweep.h"

#include <unordered_map>

namespace slotscope {

/// Keeps the per-slot figures current: it decides which node to sweep when, and joins up the readings.
class SlotMeter {
public:
    /// `onSettled` runs when the last sweep in flight ends, and when the survey's last walk does.
    SlotMeter(LinkPool& links, Done onSettled);

    /// Starts the sweeps that are due: a node's regular pass, and any of its slots that are new or open.
    void sweepDue(const ClusterState& state, const SlotSet& wanted = SlotSet::all());
    /// Makes every node's pass due.
    void expire();
    /// No rate is to reach back to a counter that was asked for before now.
    void forgetTraffic();
    bool busy() const { return m_inFlight > 0; }
    KeySurvey& survey() { return m_survey; }
    /// Shown for as long as the servers count no traffic themselves.
    void setSampledTraffic(SlotMetric traffic);
    bool countsTraffic() const;

    /// Slots of a primary that is down, or whose readings have not arrived, are unknown.
    const SlotData& data(const ClusterState& state);

private:
    struct Traffic {
        double counter = 0;
        TimePoint time;
        Figure perSecond;
        double ownBytes = 0; ///< the key survey's, since that reading
    };

    struct NodeMeter {
        SlotSet swept;
        TimePoint passDue;
        TimePoint lastPass;
        double keysAtPass = 0;
        int sweepsInFlight = 0;
        bool slotStatsRefused = false;
        std::string refusal; ///< why its keys cannot be counted at all
        std::unordered_map<Slot, Traffic> traffic;
    };

    void sweep(const ClusterState& state, const Node& node, const SlotSet& wanted);
    void start(SweepOrder order, std::function<void(const std::vector<SlotReading>&)> take);
    void takeTraffic(NodeMeter& meter, const std::vector<SlotReading>& readings);
    SlotMetric joinTraffic(const ClusterState& state);

    LinkPool& m_links;
    Done m_onSettled;
    std::unordered_map<NodeId, NodeMeter> m_meters;
    std::vector<double> m_keys;
    std::vector<double> m_memory;
    std::map<Slot, double> m_imported; ///< the keys of open slots that are already on their targets
    int m_inFlight = 0;
    TimePoint m_trafficSince;

    KeySurvey m_survey;
    SlotMetric m_sampledTraffic;
    std::uint64_t m_surveyRevision = 0;
    SlotData m_data;
    bool m_changed = true;
    SlotSet m_readable; ///< as of m_data
};

} // namespace slotscope
