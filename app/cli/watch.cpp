#include "app/cli/command.h"
#include "app/cli/status_report.h"
#include "app/session/round_feed.h"
#include "cluster/figures.h"
#include "cluster/health.h"
#include "store/document.h"

#include <fmt/chrono.h>

namespace slotscope {
namespace {

class WatchCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithTarget(parent, "watch", "Poll as the app does, and print a line each interval");
        arguments.number("--interval", m_intervalSeconds, 0.01, 1800, "Seconds between polls (default 1)");
        arguments.number("--count", m_count, 1, INT_MAX, "Stop after this many lines");
        arguments.flag("--json", m_json, "Print a JSON object a line");
        return arguments;
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        RoundFeed feed(session, fromSeconds(m_intervalSeconds));
        session.setSurveyPaused(true); // no line would show what it finds
        const int lines = session.origin().canOperate() ? m_count : 1;
        for (int line = 0; line < lines && console.out; ++line) {
            print(console.out, *feed.next().state);
            console.out.flush();
        }
        return ExitStatus::Done;
    }

    void print(std::ostream& out, const ClusterState& state) const {
        const auto slowest = slowestReply(state);
        if (m_json) {
            QJsonObject json = statusJson(state, RateSource::Counters);
            json["poll_ms"] =
                toJson(slowest ? Figure(static_cast<double>(slowest->count()) / 1000) : std::nullopt);
            json["time"] = toJson(state.time);
            printJson(out, json);
            return;
        }
        const Figures total = clusterFigures(state);
        out << fmt::format(
            "{:%H:%M:%S}  {:>8} ops  {:>8} reads  {:>8} writes  {:>6} keys  {:>9}  poll {:>7}  {}\n",
            fmt::localtime(std::chrono::system_clock::to_time_t(state.time)), formatRate(total.ops),
            formatRate(total.reads), formatRate(total.writes), formatCompact(total.keys),
            formatBytes(total.memory), formatDuration(slowest), assessHealth(state).summary());
    }

    double m_intervalSeconds = 1;
    int m_count = INT_MAX;
    bool m_json = false;
};

} // namespace

std::unique_ptr<CliCommand> makeWatchCommand() {
    return std::make_unique<WatchCommand>();
}

} // namespace slotscope
