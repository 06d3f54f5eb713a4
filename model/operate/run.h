#pragma once

#include "monitor/inspector.h"
#include "operate/operation.h"
#include "plan/apply_options.h"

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
    ProgressHandler m_onProgress;
    bool m_cancelled = false;
};

} // namespace slotscope
