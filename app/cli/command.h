#pragma once

#include "app/cli/arguments.h"
#include "app/session/connection_flags.h"
#include "app/session/session.h"

#include <istream>

namespace slotscope {

/// A command's surroundings, which tests replace.
struct Console {
    std::istream& in;
    std::ostream& out;     ///< results
    std::ostream& err;     ///< progress and errors
    bool terminal = false; ///< whether `err` can redraw a line
};

enum class ExitStatus { Done = 0, Refused = 1, Unusable = 2 };

class CliCommand {
public:
    virtual ~CliCommand() = default;

    /// Adds itself under `parent`, and returns its own arguments.
    virtual Arguments declare(Arguments& parent) = 0;
    virtual Result<ExitStatus> run(Console& console) = 0;
};

/// A command that works on a TARGET, with the connection options.
class TargetCommand : public CliCommand {
public:
    Result<ExitStatus> run(Console& console) final;

protected:
    Arguments declareWithTarget(Arguments& parent, const std::string& name, const std::string& description);
    /// Whatever can be refused without dialling.
    virtual Result<> prepare() { return {}; }
    virtual Result<ExitStatus> runOn(Session& session, Console& console) = 0;
    const LinkOptions& linkOptions() const { return m_link; }

private:
    std::string m_target;
    ConnectionFlags m_flags;
    LinkOptions m_link;
};

inline constexpr auto kNodeHelp = "An id, the start of one, or host:port";

void declareConnection(Arguments& arguments, ConnectionFlags& flags);
/// What the flags ask for, with the password that --askpass asks for.
Result<LinkOptions> readLinkOptions(const ConnectionFlags& flags, Console& console);
/// On a terminal, asks for the password of a saved connection that has none stored. Says whether it did.
bool askForSavedPassword(Target& target, Console& console);

void declareSampling(Arguments& arguments, double& seconds);
/// Keys and memory for every slot; with `sampleSeconds` traffic too, by MONITOR if need be and if that is not
/// zero.
Result<StatePtr> measureEverything(Session& session, const StatePtr& state,
                                   std::optional<double> sampleSeconds);

std::unique_ptr<CliCommand> makeStatusCommand();
std::unique_ptr<CliCommand> makeWatchCommand();
std::unique_ptr<CliCommand> makeSlotsCommand();
std::unique_ptr<CliCommand> makeCheckCommand();
std::unique_ptr<CliCommand> makeMuteCommand();
std::unique_ptr<CliCommand> makeKeyslotCommand();
std::unique_ptr<CliCommand> makePlanMoveCommand();
std::unique_ptr<CliCommand> makePlanRebalanceCommand();
std::unique_ptr<CliCommand> makePlanDrainCommand();
std::unique_ptr<CliCommand> makePlanRepairCommand();
std::unique_ptr<CliCommand> makePlanSlotStatsCommand();
std::unique_ptr<CliCommand> makePlanFailoverCommand();
std::unique_ptr<CliCommand> makePlanAddNodeCommand();
std::unique_ptr<CliCommand> makePlanRemoveNodeCommand();
std::unique_ptr<CliCommand> makePlanReplicateCommand();
std::unique_ptr<CliCommand> makePlanPlacementCommand();
std::unique_ptr<CliCommand> makePlanEvacuateCommand();
std::unique_ptr<CliCommand> makePlanRestoreCommand();
std::unique_ptr<CliCommand> makeHostsCommand();
std::unique_ptr<CliCommand> makeLabelCommand();
std::unique_ptr<CliCommand> makeRehearseCommand();
std::unique_ptr<CliCommand> makeApplyCommand();
std::unique_ptr<CliCommand> makeSnapshotCommand();
std::unique_ptr<CliCommand> makeDiffCommand();
std::unique_ptr<CliCommand> makeRecordCommand();
std::unique_ptr<CliCommand> makeSimulateCommand();
std::unique_ptr<CliCommand> makeConnectionAddCommand();
std::unique_ptr<CliCommand> makeConnectionListCommand();
std::unique_ptr<CliCommand> makeConnectionRemoveCommand();
std::unique_ptr<CliCommand> makeConnectionTestCommand();

} // namespace slotscope
