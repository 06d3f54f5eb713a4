#include "app/cli/command.h"

#include <csignal>
#include <thread>

namespace slotscope {
namespace {

std::atomic<bool> recordingInterrupted = false;

class RecordCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        return declareWithTarget(parent, "record",
                                 "Fill the cluster's history without a window, until Ctrl-C");
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        if (session.origin().kind != Origin::Kind::Live) {
            return badInput("Only a live cluster can be recorded: give its host:port.");
        }
        recordingInterrupted = false;
        for (const int signal : {SIGINT, SIGTERM}) {
            std::signal(signal, [](int received) {
                recordingInterrupted = true;
                std::signal(received, SIG_DFL);
            });
        }
        session.watch([](const Observation&) {});
        RecordingStatus told;
        while (!recordingInterrupted) {
            if (const RecordingStatus status = session.recording(); status != told) {
                told = status;
                tell(session, status, console.err);
            }
            std::this_thread::sleep_for(100ms);
        }
        return told.state == RecordingStatus::State::Stopped ? ExitStatus::Refused : ExitStatus::Done;
    }

    static void tell(Session& session, const RecordingStatus& status, std::ostream& err) {
        err << formatTime(currentTime()) << "  ";
        if (status.state != RecordingStatus::State::On) {
            err << status.reason << " Recording goes on as soon as it can.\n";
        } else if (const auto history = session.history()) {
            err << "Recording " << session.origin().name << " to " << (*history)->path().string() << '\n';
        }
        err.flush();
    }
};

} // namespace

std::unique_ptr<CliCommand> makeRecordCommand() {
    return std::make_unique<RecordCommand>();
}

} // namespace slotscope
