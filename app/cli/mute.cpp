#include "app/cli/command.h"

namespace slotscope {
namespace {

class MuteCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declareWithTarget(
            parent, "mute", "Stop a finding from counting on this cluster, here and in the app");
        arguments.required("CODE", m_code, "A finding code");
        arguments.flag("--undo", m_undo, "Let it count again");
        return arguments;
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        if (session.origin().kind == Origin::Kind::Simulated) {
            return badInput(
                "A simulated cluster ends with this command, so a mute would not last: use check --ignore.");
        }
        return session.setMuted(m_code, !m_undo).map([&](const MutedCodes& codes) {
            console.out << (codes.empty() ? "Nothing is muted.\n"
                                          : fmt::format("Muted: {}\n", fmt::join(codes, ", ")));
            return ExitStatus::Done;
        });
    }

    std::string m_code;
    bool m_undo = false;
};

} // namespace

std::unique_ptr<CliCommand> makeMuteCommand() {
    return std::make_unique<MuteCommand>();
}

} // namespace slotscope
