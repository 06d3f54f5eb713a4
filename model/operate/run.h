#pragma once

#include "monitor/inspector.h"
#include "operate/operation.h"
#include "plan/check_list.h"

#include <deque>

namespace slotscope {

/// What the steps of one running plan share.
class Run {
public:
    Run(Courier& runCourier, const ApplyOptions& runOptions, const Controls& runControls,
        ProgressHandler onProgress);

    Courier& courier;
    const ApplyOptions& options;
    const Controls& controls;
    Inspector inspector;
    Progress progress;
    std::optional<Check> objection; ///< a check that could fail only midway, and did

    std::vector<std::string> measured; ///< what the steps have to add to the verified facts

    bool accepts(const CheckKind& kind) const { return options.accepted.contains(std::string(kind.name)); }

    /// Progress is counted in bytes of work: all of it, a piece, part of that piece, and what the piece came
    /// to.
    void expect(double work);
    void beginWork(double piece, std::string activity);
    void carried(double part);
    void endWork(double piece);

    void report(std::string activity);
    /// For a point where no slot is open: waits while the user has paused, and says whether to go on.
    bool mayContinue();
    bool cancelled() const { return m_cancelled; }

    /// What is still amiss in a state, in words; empty if nothing is.
    using Obstacle = std::function<std::string(const ClusterState&)>;
    /// Looks at the cluster until nothing is amiss, or fails with what still is.
    Result<ClusterState> waitFor(const Obstacle& obstacle, Duration patience,
                                 Inspector::Scope scope = {.retryDown = false});

private:
    void reportWork();

    ProgressHandler m_onProgress;
    double m_work = 0;
    double m_workDone = 0;
    double m_piece = 0;
    double m_part = 0;
    TimePoint m_lastReport;
    std::deque<std::pair<TimePoint, double>> m_recent; ///< work done, over the last few seconds
    bool m_cancelled = false;
};

} // namespace slotscope
