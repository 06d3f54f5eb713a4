#include "app/cli/command.h"
#include "app/cli/findings_report.h"
#include "app/cli/status_report.h"
#include "app/session/round_feed.h"
#include "cluster/text.h"
#include "diagnose/diagnose.h"

namespace slotscope {
namespace {

class CheckCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithTarget(parent, "check", "Say what is wrong, why, and what to do about it");
        arguments.option("--fail-on", m_failOn,
                         "The least severity that gives exit status 1 (default warning)",
                         {"warning", "critical"});
        arguments.repeatable("--ignore", m_ignoreWords, "A finding code to leave out");
        arguments.flag("--json", m_json, "Print JSON");
        return arguments;
    }

    Result<> prepare() override {
        for (std::string_view words : m_ignoreWords) {
            while (!words.empty()) {
                const auto code = findingCode(takeUntil(words, ','));
                if (!code) {
                    return passOn(code);
                }
                m_ignored.insert(*code);
            }
        }
        return {};
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        if (session.origin().kind == Origin::Kind::Simulated) {
            RoundFeed(session).next(); // a demo has a past to be had at once
        }
        return session.checkUp().map([&](Observation seen) {
            const auto diagnosis = std::make_shared<Diagnosis>(*seen.diagnosis);
            m_ignored.insert(diagnosis->muted.begin(), diagnosis->muted.end());
            diagnosis->mute(m_ignored);
            seen.diagnosis = diagnosis;
            if (m_json) {
                printJson(console.out, diagnosisJson(seen));
            } else {
                printDiagnosis(console.out, seen);
            }
            const int failing = diagnosis->count(Severity::Critical) +
                                (m_failOn == "warning" ? diagnosis->count(Severity::Warning) : 0);
            return failing > 0 ? ExitStatus::Refused : ExitStatus::Done;
        });
    }

    std::string m_failOn = "warning";
    std::vector<std::string> m_ignoreWords;
    MutedCodes m_ignored;
    bool m_json = false;
};

} // namespace

std::unique_ptr<CliCommand> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace slotscope
