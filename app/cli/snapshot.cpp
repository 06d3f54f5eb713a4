#include "store/snapshot.h"
#include "app/cli/command.h"
#include "app/session/round_feed.h"

namespace slotscope {
namespace {

class SnapshotCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithTarget(parent, "snapshot", "Save the cluster's state to a file that the app opens");
        arguments.required("-o,--output", m_path, "The file to write");
        arguments.flag("--with-key-names", m_options.withKeyNames, "Keep key names instead of aliases");
        return arguments;
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        return saveSnapshot(observeOnce(session), m_path, m_options).map([&] {
            console.out << "Saved " << m_path << '\n';
            return ExitStatus::Done;
        });
    }

    std::string m_path;
    SnapshotOptions m_options;
};

} // namespace

std::unique_ptr<CliCommand> makeSnapshotCommand() {
    return std::make_unique<SnapshotCommand>();
}

} // namespace slotscope
