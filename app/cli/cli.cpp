#include "app/cli/cli.h"

namespace slotscope {

int runCli(const std::vector<std::string>& words, Console& console) {
    Arguments program("slotscope-cli", "Watch, reshard and fail over a Redis or Valkey cluster.");
    std::vector<std::pair<Arguments, std::unique_ptr<CliCommand>>> commands;
    const auto add = [&](Arguments& parent, std::initializer_list<std::unique_ptr<CliCommand> (*)()> makers) {
        for (const auto make : makers) {
            auto command = make();
            const Arguments arguments = command->declare(parent);
            commands.emplace_back(arguments, std::move(command));
        }
    };
    add(program, {makeStatusCommand, makeWatchCommand, makeSlotsCommand, makeCheckCommand, makeMuteCommand,
                  makeHostsCommand, makeLabelCommand, makeKeyslotCommand});
    Arguments plan =
        program.subcommand("plan", "Work out a change, show it and check it; this changes nothing");
    add(plan, {makePlanMoveCommand, makePlanRebalanceCommand, makePlanDrainCommand, makePlanRepairCommand,
               makePlanSlotStatsCommand, makePlanFailoverCommand, makePlanAddNodeCommand,
               makePlanRemoveNodeCommand, makePlanReplicateCommand, makePlanPlacementCommand,
               makePlanEvacuateCommand, makePlanRestoreCommand});
    add(program, {makeRehearseCommand, makeApplyCommand, makeSnapshotCommand, makeDiffCommand,
                  makeRecordCommand, makeSimulateCommand});

    Arguments saved = program.subcommand("connection", "Save, list, remove and test connections");
    add(saved, {makeConnectionAddCommand, makeConnectionListCommand, makeConnectionRemoveCommand,
                makeConnectionTestCommand});

    // CLI11 would hand what follows a -- back to the program.
    std::vector<std::string> parsed = words;
    if (words.size() > 1 && words[0] == "keyslot" && words[1] == "--") {
        parsed.erase(parsed.begin() + 1);
    }
    if (const auto status = program.parse(parsed, console.out, console.err)) {
        return *status;
    }
    const auto chosen =
        std::ranges::find_if(commands, [](const auto& entry) { return entry.first.chosen(); });
    const auto status = chosen->second->run(console);
    if (!console.out.flush() && status) {
        console.err << "The output could not be written.\n";
        return static_cast<int>(ExitStatus::Unusable);
    }
    if (status) {
        return static_cast<int>(*status);
    }
    console.err << status.error().message << '\n';
    const bool refused =
        status.error().kind == Error::Kind::Refused || status.error().kind == Error::Kind::Denied;
    return static_cast<int>(refused ? ExitStatus::Refused : ExitStatus::Unusable);
}

} // namespace slotscope
