#include "app/cli/findings_report.h"
#include "app/cli/plan_command.h"

namespace slotscope {
namespace {

class RehearseCommand : public SavedPlanCommand {
    Arguments declare(Arguments& parent) override {
        return declareWithPlan(parent, "rehearse",
                               "Run a plan on a simulated copy of the cluster; this changes nothing");
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        return session.rehearse(plan(), options(), Controls()).map([&](const Rehearsal& rehearsal) {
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
};

} // namespace

std::unique_ptr<CliCommand> makeRehearseCommand() {
    return std::make_unique<RehearseCommand>();
}

} // namespace slotscope
