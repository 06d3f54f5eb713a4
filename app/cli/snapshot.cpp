#include "store/snapshot.h"
#include "app/cli/command.h"
#include "app/session/round_feed.h"
#include "store/text_report.h"

namespace slotscope {
namespace {

class SnapshotCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithTarget(parent, "snapshot", "Save the cluster's state to a file that the app opens");
        arguments.required("-o,--output", m_path, "The file to write");
        arguments.flag("--with-key-names", m_options.withKeyNames, "Keep key names instead of aliases");
        arguments.option("--at", m_atText,
                         "Save this past moment: 2026-03-01T14:05Z, 14:05, or 15m for that long ago");
        arguments.option("--from", m_fromText, "Save the history from this time on");
        arguments.option("--to", m_toText, "Save the history up to this time");
        arguments.flag("--summary", m_summary, "Also print a summary to paste into a ticket");
        return arguments;
    }

    Result<> prepare() override {
        if (!m_atText.empty() && !(m_fromText + m_toText).empty()) {
            return badInput("Give --at for a moment, or --from and --to for a range, but not both.");
        }
        for (const auto& [text, time] :
             {std::pair{&m_atText, &m_range.to}, {&m_fromText, &m_range.from}, {&m_toText, &m_range.to}}) {
            const auto parsed = text->empty() ? *time : parseTime(*text, currentTime());
            if (!parsed) {
                return passOn(parsed);
            }
            *time = *parsed;
        }
        m_range.from = std::chrono::floor<std::chrono::seconds>(m_range.from);
        return {};
    }

    Result<Observation> observe(Session& session) const {
        if (m_range == TimeRange()) {
            return observeOnce(session);
        }
        return pastOf(session).and_then([this](const std::shared_ptr<const History>& history) {
            return m_atText.empty() ? history->over(m_range) : history->at(m_range.to);
        });
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        return observe(session).and_then([&](const Observation& seen) {
            return saveSnapshot(seen, m_path, m_options).map([&] {
                console.out << (m_summary ? summaryText(seen, m_options.withKeyNames) + "\n" : "") << "Saved "
                            << m_path
                            << (m_range == TimeRange()
                                    ? ""
                                    : ", with the moment at " + formatTime(seen.state->time))
                            << '\n';
                return ExitStatus::Done;
            });
        });
    }

    std::string m_path;
    SnapshotOptions m_options;
    std::string m_atText;
    std::string m_fromText;
    std::string m_toText;
    TimeRange m_range;
    bool m_summary = false;
};

} // namespace

std::unique_ptr<CliCommand> makeSnapshotCommand() {
    return std::make_unique<SnapshotCommand>();
}

} // namespace slotscope
