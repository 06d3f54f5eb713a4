#include "app/cli/command.h"
#include "app/cli/status_report.h"
#include "cluster/unreached.h"

namespace slotscope {
namespace {

class StatusCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithTarget(parent, "status", "Poll every node once and print the cluster");
        arguments.flag("--json", m_json, "Print JSON");
        return arguments;
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        return session.inspect().map([&](const StatePtr& state) {
            const RateSource source = state->origin.canOperate() ? RateSource::Server : RateSource::Counters;
            if (m_json) {
                printJson(console.out, statusJson(*state, source));
            } else {
                printStatus(console.out, *state, source);
            }
            if (const auto unreached = findUnreached(*state)) {
                console.err << '\n' << unreached->explanation << '\n';
            }
            return ExitStatus::Done;
        });
    }

    bool m_json = false;
};

} // namespace

std::unique_ptr<CliCommand> makeStatusCommand() {
    return std::make_unique<StatusCommand>();
}

} // namespace slotscope
