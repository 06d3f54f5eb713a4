#pragma once

#include "diagnose/finding_watch.h"
#include "link/sleep_watch.h"
#include "monitor/assemble.h"
#include "monitor/move_watcher.h"
#include "monitor/recorder.h"
#include "monitor/slot_meter.h"

namespace slotscope {

/// Polls a cluster for as long as it exists, and publishes what it sees. It lives on the I/O loop, and its
/// links can send only read commands.
class Monitor {
public:
    using Listener = std::function<void(Observation)>;

    Monitor(const Network& network, Listener listener, Duration interval = 1s);

    Observation latest() const { return {m_state, m_recorder.timeline(), m_findings.diagnosis()}; }
    /// Reads the slot map and every slot's figures now, out of turn.
    void refresh();
    /// Surveys the keys at the quick pace, until that pass is done. `onDone` then runs, on the loop.
    void surveyNow(Done onDone);
    Duration interval() const { return m_interval; }
    /// From the next poll on.
    void setInterval(Duration interval) { m_interval = interval; }
    void setSurveyPaused(bool paused);
    /// Sizes some of a slot's keys now, for its hash tags and its biggest keys.
    void inspectSlot(Slot slot) { m_meter.survey().inspect(*m_state, slot); }
    void setMuted(MutedCodes codes);
    void setLabels(std::shared_ptr<const Labels> labels);
    void setSampledTraffic(SlotMetric traffic);
    /// Slot figures are read, and findings kept, unless this turns them off.
    void setSlotsMeasured(bool measured) { m_slotsMeasured = measured; }

private:
    struct DatedView {
        NodesView view;
        std::uint64_t round = 0;
        bool merged = false;
    };

    void tick();
    void wake(Duration slept);
    void discover();
    void pollAll();
    std::set<NodeId> nextViewers();
    void mergeViews();
    void endRound();
    void onSlotsSettled();
    void publish(bool record);

    LinkPool m_links;
    Listener m_listener;
    Duration m_interval;
    StatePtr m_state;
    Polls m_polls;
    std::map<NodeId, DatedView> m_views;
    SlotMeter m_meter;
    MoveWatcher m_moves;
    Recorder m_recorder;
    FindingWatch m_findings;
    std::vector<Done> m_awaitingSurvey;

    bool m_slotsMeasured = true;
    bool m_surveyPaused = false;
    bool m_discovering = false;
    std::size_t m_nextViewer = 0;
    std::uint64_t m_round = 0;
    int m_unanswered = 0; ///< in this round
    TimePoint m_lastRound;
    TimePoint m_tickDue;
    Timer m_tick;
    Timer m_roundEnd;
    SleepWatch m_sleepWatch{m_links.clock(), 2s, [this](Duration slept) { wake(slept); }};
};

} // namespace slotscope
