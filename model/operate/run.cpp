#include "operate/run.h"

namespace slotscope {

Run::Run(Courier& runCourier, const ApplyOptions& runOptions, const Controls& runControls,
         ProgressHandler onProgress)
    : courier(runCourier), options(runOptions), controls(runControls), inspector(runCourier),
      m_onProgress(std::move(onProgress)) {}

void Run::report(std::string activity) {
    progress.activity = std::move(activity);
    if (m_onProgress) {
        m_onProgress(progress);
    }
}

bool Run::mayContinue() {
    while (controls.pause && !controls.cancel) {
        progress.paused = true;
        report("Paused, with no slot open");
        courier.pause(50ms);
    }
    progress.paused = false;
    m_cancelled = m_cancelled || controls.cancel;
    return !m_cancelled;
}

Result<ClusterState> Run::waitFor(const Obstacle& obstacle, Duration patience, Inspector::Scope scope) {
    const TimePoint start = courier.now();
    while (true) {
        auto state = inspector.look(scope);
        const std::string amiss = state ? obstacle(*state) : state.error().message;
        if (amiss.empty()) {
            return state;
        }
        const Duration waited = courier.now() - start;
        if (waited >= patience) {
            return refuse("After {}: {}", formatDuration(waited), amiss);
        }
        // Most waits end within a few milliseconds; a long one should not load the cluster.
        courier.pause(std::clamp<Duration>(waited / 4, 2ms, 250ms));
    }
}

} // namespace slotscope
