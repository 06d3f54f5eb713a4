#include "app/cli/command.h"
#include "app/cli/status_report.h"
#include "app/session/round_feed.h"
#include "store/document.h"
#include "store/text_report.h"

#include <ranges>

namespace slotscope {
namespace {

QJsonObject comparisonJson(const ClusterState& before, const ClusterState& after) {
    const Comparison comparison = compare(before, after);
    const auto growthJson = [&](const Exhibit::Row& row) {
        return QJsonObject{{"shard", toJson(row.cells[0].text)},
                           {"primary_id", row.node.empty() ? QJsonValue() : toJson(row.node)},
                           {"slots", toJson(row.cells[2].value)},
                           {"keys", toJson(row.cells[4].value)},
                           {"used_memory", toJson(row.cells[6].value)},
                           {"ops_per_sec", toJson(row.cells[8].value)}};
    };
    return {{"before", toJson(before.time)},
            {"after", toJson(after.time)},
            {"moved_slots", comparison.movedSlots.size()},
            {"moved_ranges", toJson(comparison.movedSlots.toString())},
            {"role_changes", textsJson(comparison.roleChanges)},
            {"went_down", textsJson(comparison.wentDown)},
            {"came_back", textsJson(comparison.cameBack)},
            {"added_nodes", textsJson(comparison.addedNodes)},
            {"removed_nodes", textsJson(comparison.removedNodes)},
            {"shard_growth", toJsonArray(comparison.shards.rows | std::views::drop(1), growthJson)}};
}

Result<StatePtr> stateToCompare(Session& session, std::optional<TimePoint> time) {
    if (!time) {
        return observeOnce(session).state;
    }
    return pastOf(session)
        .and_then([&](const std::shared_ptr<const History>& history) { return history->at(*time); })
        .map([](const Observation& past) { return past.state; });
}

class DiffCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithTarget(parent, "diff", "Say what changed between two states of a cluster");
        arguments.option("LATER", m_laterText, "The later side, as a target; without it, TARGET again");
        arguments.option(
            "--from-time", m_timeTexts[0],
            "Take the earlier side from its history: 2026-03-01T14:05Z, 14:05, or 15m for that long ago");
        arguments.option("--to-time", m_timeTexts[1], "Take the later side from its history");
        arguments.flag("--json", m_json, "Print JSON");
        return arguments;
    }

    Result<> prepare() override {
        if (m_laterText.empty() && m_timeTexts[0].empty()) {
            return badInput("Give a second target to compare with, or --from-time for a past moment.");
        }
        for (std::size_t side = 0; side < m_times.size(); ++side) {
            if (!m_timeTexts.at(side).empty()) {
                const auto time = parseTime(m_timeTexts.at(side), currentTime());
                if (!time) {
                    return passOn(time);
                }
                m_times.at(side) = *time;
            }
        }
        return {};
    }

    Result<StatePtr> laterState(Session& earlier) const {
        if (m_laterText.empty()) {
            return stateToCompare(earlier, m_times[1]);
        }
        return parseTarget(m_laterText, linkOptions())
            .and_then(Session::open)
            .and_then(
                [this](const std::shared_ptr<Session>& later) { return stateToCompare(*later, m_times[1]); });
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        return stateToCompare(session, m_times[0]).and_then([&](const StatePtr& before) {
            return laterState(session).map([&](const StatePtr& after) {
                if (m_json) {
                    printJson(console.out, comparisonJson(*before, *after));
                } else {
                    console.out << comparisonText(*before, *after);
                }
                return ExitStatus::Done;
            });
        });
    }

    std::string m_laterText;
    std::array<std::string, 2> m_timeTexts;
    std::array<std::optional<TimePoint>, 2> m_times;
    bool m_json = false;
};

} // namespace

std::unique_ptr<CliCommand> makeDiffCommand() {
    return std::make_unique<DiffCommand>();
}

} // namespace slotscope
