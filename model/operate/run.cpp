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

void Run::expect(double work) {
    m_work = work;
}

void Run::beginWork(double piece, std::string activity) {
    m_piece = piece;
    m_part = 0;
    progress.activity = std::move(activity);
    reportWork();
}

void Run::carried(double part) {
    m_part += part;
    if (courier.now() - m_lastReport >= 100ms) {
        reportWork();
    }
}

void Run::endWork(double piece) {
    m_workDone += piece;
    m_piece = m_part = 0;
    reportWork();
}

void Run::reportWork() {
    // The speed of late, since a pause, a limit or a busy node changes it.
    constexpr Duration memory = 5s;
    const double done = m_workDone + std::clamp(m_part, 0.0, m_piece * 0.99);
    m_lastReport = courier.now();
    m_recent.emplace_back(m_lastReport, done);
    while (m_recent.size() > 2 && m_lastReport - m_recent[1].first > memory) {
        m_recent.pop_front();
    }
    progress.fraction = std::max(progress.fraction, m_work > 0 ? std::min(1.0, done / m_work) : 0);
    const double seconds = toSeconds(m_lastReport - m_recent.front().first);
    if (const double gained = done - m_recent.front().second; seconds > 0.2 && gained > 0) {
        progress.bytesPerSecond = gained / seconds;
        progress.timeLeft = fromSeconds(std::clamp((m_work - done) / *progress.bytesPerSecond, 0.0, 1e8));
    }
    report(progress.activity);
}

bool Run::mayContinue() {
    while (controls.pause && !controls.cancel) {
        progress.paused = true;
        m_recent.clear();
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
