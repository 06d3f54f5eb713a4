#pragma once

#include "series/observation.h"

namespace slotscope {

/// Turns successive states into a timeline: their figures, and what happened between them.
class Recorder {
public:
    void record(const StatePtr& state);
    /// Nothing was seen since the last state, so no line may join it to the next.
    void recordGap();
    /// Keeps one reading every few seconds.
    void recordSlots(TimePoint time, const SlotData& data);
    /// A finding that is new, or graver than it was.
    void note(const Finding& finding);
    const StatePtr& last() const { return m_last; }
    const Timeline& timeline() const { return m_timeline; }

private:
    void recordFigures(const ClusterState& state);
    void recordNodeEvents(const ClusterState& before, const ClusterState& after);

    void recordFlushes(const ClusterState& before, const ClusterState& after);

    Timeline m_timeline;
    StatePtr m_last;
    TimePoint m_began;
    SlotMetric m_lastTraffic;
    std::shared_ptr<const Columns> m_columns;
};

} // namespace slotscope
