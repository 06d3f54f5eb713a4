#include "app/cli/findings_report.h"
#include "app/cli/plan_command.h"
#include "store/plan_file.h"

namespace slotscope {
namespace {

class RehearseCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declareWithTarget(
            parent, "rehearse", "Run a plan on a simulated copy of the cluster; this changes nothing");
        arguments.required("PLAN", m_path, "A file written by plan");
        m_arguments.declare(arguments);
        return arguments;
    }

    Result<> prepare() override {
        return m_arguments.options()
            .map([this](ApplyOptions options) { m_options = std::move(options); })
            .and_then([this] { return loadPlan(m_path); })
            .map([this](Plan plan) { m_plan = std::move(plan); });
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        return session.rehearse(m_plan, m_options, Controls()).map([&](const Rehearsal& rehearsal) {
            const Outcome::Kind kind = rehearsal.outcome.kind;
            console.out << rehearsal.summary << '\n';
            if (kind != Outcome::Kind::Refused) {
                console.out << '\n';
                printExhibit(console.out, rehearsal.memory);
                console.out << '\n' << rehearsal.memory.note << '\n';
            }
            return kind == Outcome::Kind::Done ? ExitStatus::Done : ExitStatus::Refused;
        });
    }

    std::string m_path;
    ApplyArguments m_arguments;
    ApplyOptions m_options;
    Plan m_plan;
};

} // namespace

std::unique_ptr<CliCommand> makeRehearseCommand() {
    return std::make_unique<RehearseCommand>();
}

} // namespace slotscope
