#include "monitor/recorder.h"
#include "store/history/history.h"
#include "store/history/writer.h"
#include "tests/bench/bench.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"

#include <QElapsedTimer>
#include <QRegularExpression>

#include <random>

namespace slotscope {
namespace {

/// A busy cluster of 100 nodes whose figures are all noise, which is the worst case for compression.
class NoisyCluster {
public:
    NoisyCluster() : m_state(MadeState(50).build()) {
        LiveCluster real(ServerBuild::debian());
        real.fill(1000);
        const QString info = QString::fromStdString(real[0].call({"INFO", "all"}).text);
        for (NodeStatus& status : m_state.statuses) {
            status.lastInfo = std::make_shared<Info>(withOtherNumbers(info));
            Rates rates{.ops = noise()};
            std::vector<SlowCommand> slowLog;
            for (int entry = 0; entry < 32; ++entry) {
                rates.commands.push_back({fmt::format("command{}", entry), noise(), noise()});
                slowLog.push_back({m_start - fromSeconds(noise()), fromSeconds(noise() / 1e6), "hgetall",
                                   fmt::format("user:{}", m_random()), entry});
            }
            rates.commands.resize(12);
            status.rates = std::make_shared<Rates>(rates);
            status.slowLog = std::make_shared<std::vector<SlowCommand>>(slowLog);
        }
        m_state.slots = {slotNoise(SlotMetric::Basis::Measured, SlotMetric::Unit::Keys),
                         slotNoise(SlotMetric::Basis::Estimated, SlotMetric::Unit::Bytes),
                         slotNoise(SlotMetric::Basis::Measured, SlotMetric::Unit::BytesPerSecond)};
        m_slotFrame = SlotFrame::of({}, m_state.slots);
        Recorder recorder;
        recorder.record(std::make_shared<ClusterState>(m_state));
        m_frame = *recorder.timeline().frames().back();
        std::ranges::generate(m_frame.low, [this] { return static_cast<float>(noise()); });
    }

    /// What the history is given after `span` more, with a frame each `step`.
    Observation after(Duration span, Duration step) {
        Timeline::Frames frames;
        for (const TimePoint end = m_now + span; m_now <= end; m_now += step) {
            m_frame.time = m_now;
            m_frame.high = step > 1s ? m_frame.low : std::vector<float>();
            frames.push_back(std::make_shared<const Frame>(m_frame));
        }
        m_now -= step;
        m_state.time = m_now;
        m_slotFrame.time = std::chrono::floor<std::chrono::minutes>(m_now) - 1s;
        return {std::make_shared<ClusterState>(m_state), {std::move(frames), {}, {m_slotFrame}}};
    }

    TimePoint now() const { return m_now; }
    Duration elapsed() const { return m_now - m_start; }

private:
    double noise() { return std::lognormal_distribution(8.0, 1.0)(m_random); }

    SlotMetric slotNoise(SlotMetric::Basis basis, SlotMetric::Unit unit) {
        std::vector<double> values(kSlotCount);
        std::ranges::generate(values,
                              [&] { return unit == SlotMetric::Unit::Keys ? std::round(noise()) : noise(); });
        return {basis, unit, std::move(values)};
    }

    std::string withOtherNumbers(QString info) {
        static const QRegularExpression number("[:=](\\d{2,})");
        for (const auto& match : number.globalMatch(QString(info))) {
            for (auto at = match.capturedStart(1); at < match.capturedEnd(1); ++at) {
                info[at] = QChar('1' + static_cast<int>(m_random() % 9));
            }
        }
        return info.toStdString();
    }

    std::mt19937 m_random{std::random_device()()};
    TimePoint m_start = std::chrono::floor<std::chrono::hours>(currentTime()) - 7 * 24h + 5s;
    TimePoint m_now = m_start;
    ClusterState m_state;
    Frame m_frame;
    SlotFrame m_slotFrame;
};

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void recordAWeek() {
    const Scratch scratch;
    const std::filesystem::path path = scratch.path("history/week.sqlite");
    NoisyCluster cluster;
    HistoryWriter writer(path);
    std::vector<double> writes;
    int written = 0;
    // Each age is written at the pace that thinning would leave of it: all 60,000 moments would take an hour.
    for (const auto& [until, span, step] :
         {std::tuple<Duration, Duration, Duration>{156h, 10min, 10s}, {167h, 1min, 10s}, {168h, 10s, 1s}}) {
        writes.clear();
        while (cluster.elapsed() < until) {
            const Observation seen = cluster.after(span, step);
            ++written;
            writes.push_back(millisecondsOf([&] {
                if (const auto stored = writer.append(seen); !stored) {
                    throw std::runtime_error(stored.error().message);
                }
            }));
        }
    }
    double bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(path.parent_path())) {
        bytes += static_cast<double>(file.file_size());
    }
    reportAtMost("on disk", bytes / kMiB, kHistoryLimitBytes / kMiB, " MiB");
    report("writing a moment", fmt::format("{:.0f} ms", median(writes)));

    const Observation last = cluster.after(1s, 1s);
    std::optional<History> history;
    HistoryOverview overview;
    reportAtMost("opening: the overview and the last moment", millisecondsOf([&] {
                     history.emplace(History::locate(path.parent_path(), *last.state->topology));
                     overview = history->overview().value();
                     history->at(cluster.now()).value();
                 }),
                 1000, " ms");
    reportAtLeast("days kept", toSeconds(overview.spans.back().to - overview.spans.front().from) / 86400,
                  6.99, "");
    report("moments kept", fmt::format("{} of {} written", overview.moments.size(), written));
    for (const auto& [what, step] :
         {std::pair<std::string, Duration>{"10 s", 10s}, {"7 min", 7min}, {"100 min", 100min}}) {
        std::vector<double> steps;
        for (int count = 1; count <= 100; ++count) {
            steps.push_back(millisecondsOf(
                [&, step = step, count] { history->at(cluster.now() - count * step).value(); }));
        }
        report("scrubbing by " + what + ", median", fmt::format("{:.0f} ms", median(steps)));
        reportAtMost("the slowest of 100 steps", std::ranges::max(steps), 100, " ms");
    }
}

} // namespace

Benchmarks historyBenchmarks() {
    return {{"history of a week for 100 nodes", recordAWeek}};
}

} // namespace slotscope
