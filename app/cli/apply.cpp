#include "app/cli/plan_command.h"
#include "app/cli/plan_report.h"
#include "app/cli/terminal.h"
#include "cluster/text.h"
#include "plan/check_kinds.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

class ApplyCommand : public SavedPlanCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithPlan(parent, "apply", "Check a plan, apply it and verify it; run again to finish it");
        arguments.flag("-y,--yes", m_confirmed, "Do not ask first");
        arguments.number("--max-rate", m_maxMegabytes, 0.001, 1e6, "Move at most this many MB a second");
        return arguments;
    }

    Result<> confirm(Session& session, Console& console) const {
        const auto state = session.inspect();
        if (!state || isDone(plan(), *(*state)->topology)) {
            return state.map([](const StatePtr&) {});
        }
        printPreview(console.err, plan(),
                     previewPlan(plan(),
                                 *session.measure(*state, {.slots = plan().slots(),
                                                           .survey = MeasureOrder::Survey::Rough}),
                                 options()));
        console.err << fmt::format("\nApply this plan to {}? [y/N] ", session.origin().name) << std::flush;
        std::string answer;
        std::getline(console.in, answer);
        answer = lowerCase(trimmed(answer));
        return answer == "y" || answer == "yes" ? Result<>()
                                                : refuse("Nothing was changed: answer yes, or use --yes.");
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        if (!session.origin().canOperate()) {
            return badInput("A snapshot cannot be changed: give the address of the cluster itself.");
        }
        if (const auto confirmed = m_confirmed ? Result<>() : confirm(session, console); !confirmed) {
            return passOn(confirmed);
        }
        Controls controls{.maxBytesPerSecond = m_maxMegabytes * 1e6};
        const InterruptGuard interrupts(controls.cancel);
        ProgressLine line(console.err, console.terminal);
        const Outcome outcome = session.apply(plan(), options(), controls,
                                              [&](const Progress& progress) { line.show(progress); });
        line.clear();

        Checks notable = outcome.checks;
        std::erase_if(notable, [](const Check& check) {
            return check.verdict <= Check::Verdict::Deferred && check.name != checks::kMethod.name;
        });
        if (!notable.empty()) {
            printChecks(console.err, notable);
        }
        if (outcome.kind != Outcome::Kind::Done) {
            return refuse("{}", outcome.message);
        }
        console.out << fmt::format("{} It took {}.\n", outcome.message, formatDuration(outcome.elapsed));
        for (const std::string& fact : outcome.verified) {
            console.out << "  " << fact << '\n';
        }
        if (!plan().stepsOf<FailoverStep>().empty() && !plan().stepsOf<FailoverStep>().front().awaitSync) {
            console.err << "To fail back: slotscope-cli plan restore TARGET " << path() << " -o PLAN\n";
        }
        return ExitStatus::Done;
    }

    bool m_confirmed = false;
    double m_maxMegabytes = 0;
};

} // namespace

std::unique_ptr<CliCommand> makeApplyCommand() {
    return std::make_unique<ApplyCommand>();
}

} // namespace slotscope
