#pragma once

#include "app/session/target.h"
#include "monitor/measure_order.h"
#include "operate/rehearsal.h"
#include "plan/apply_options.h"
#include "plan/evidence.h"
#include "plan/plan.h"
#include "series/observation.h"
#include "store/history/history.h"
#include "store/history/recording_status.h"
#include "store/journal.h"

namespace slotscope {

class Simulator;

enum class Record { No, Yes };

/// One open target, with its I/O thread: all that the app and the CLI need to watch it and to change it.
///
/// Calls marked as blocking wait for the network or the disk, so the app makes them off its GUI thread. Any
/// thread may call, and several at once.
class Session {
public:
    /// Blocking: returns once a node has answered, or the file has been read.
    static Result<std::shared_ptr<Session>> open(const Target& target);
    ~Session();

    const Origin& origin() const;

    /// Starts polling. `onUpdate` runs on the I/O thread, each `interval` and whenever slot data or the slot
    /// map changes, until the session ends; a snapshot gives just one update. A demo first rushes
    /// through its past. What it sees goes into the cluster's history, unless `record` says no.
    void watch(std::function<void(Observation)> onUpdate, Duration interval = 1s,
               Record record = Record::Yes);
    /// Whether the history is being written, and why not. It does not block.
    RecordingStatus recording() const;
    /// Blocking: the cluster's recorded past, up to what has been seen by now; ask again for each use. A
    /// simulated cluster's ends with the session. A snapshot has none.
    Result<std::shared_ptr<const History>> history();
    /// While watching: reads the slot map and counts every slot's keys now, out of turn.
    void refresh();

    /// Blocking: polls every node once, without rates or slot data. A snapshot gives what it holds.
    Result<StatePtr> inspect();
    /// Blocking: `state` with fresh slot figures.
    StatePtr measure(const StatePtr& state, const MeasureOrder& order);

    /// Blocking, for a few seconds: asks every node for all that the rules need, and runs them. They
    /// have the series too, while watching or while another program records the cluster.
    Result<Observation> checkUp();
    /// While watching: sizes some of a slot's keys now. An update then has them in its sample.
    void inspectSlot(Slot slot);
    /// Blocking: stores that a finding code is muted on this cluster, or no longer is. Returns all that are.
    Result<MutedCodes> setMuted(std::string_view code, bool muted);

    /// Blocking: `state` with traffic from `duration` of MONITOR on each node. While watching, updates show
    /// it too.
    Result<StatePtr> sampleTraffic(const StatePtr& state, Duration duration);
    /// Blocking, while watching: surveys the keys at the quick pace, and returns the state with their memory.
    StatePtr surveyNow();
    /// While watching, the keys are otherwise surveyed slowly.
    void setSurveyPaused(bool paused);

    /// Blocking: looks at nodes that are to join, given as a list of host:port. They take this cluster's
    /// login.
    Result<std::vector<Newcomer>> examine(std::string_view addresses);
    /// Blocking: stores these nodes' labels. While watching, updates carry them from then on.
    Result<> setLabels(const Labels& changes);

    /// Blocking: plans to mend whatever an abandoned move has left.
    Result<Plan> findRepair();
    /// Blocking: the journal's runs on this cluster, newest first, and one run's rows.
    std::vector<JournalRun> runs(const Topology& topology) const;
    std::vector<JournalRun::Row> rowsOf(const JournalRun& run) const;

    /// Blocking: runs a plan's checks against the cluster as it is now, and changes nothing.
    Result<Checks> check(const Plan& plan, const ApplyOptions& options = {});
    /// Blocking: checks again, applies, verifies and journals. `onProgress` runs on the caller's thread.
    Outcome apply(const Plan& plan, const ApplyOptions& options, const Controls& controls,
                  const ProgressHandler& onProgress);

    /// Blocking: a simulated copy of the cluster as it is now, to open as a target. It only reads.
    Result<Scenario> twin(int spareNodes = 0);
    /// Blocking: runs a plan on such a copy, in virtual time. `onProgress` runs on the caller's thread.
    Result<Rehearsal> rehearse(const Plan& plan, const ApplyOptions& options, const Controls& controls,
                               const ProgressHandler& onProgress = {});

    /// Simulated seconds for each real one, if the cluster is simulated; 0 pauses it.
    void setTimeRate(double rate);
    /// Blocking: runs `action` on the I/O thread, if the cluster is simulated.
    void withSimulator(const std::function<void(Simulator&)>& action);

private:
    struct Parts;
    explicit Session(std::unique_ptr<Parts> parts);
    /// Blocking: the cluster with its rates, and every slot's keys, memory and traffic.
    Result<StatePtr> portrait();

    std::unique_ptr<Parts> m_parts;
};

} // namespace slotscope
