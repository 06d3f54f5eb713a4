#include "app/cli/command.h"

namespace slotscope {
namespace {

class KeyslotCommand : public CliCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            parent.subcommand("keyslot", "Print the slot of each KEY that follows, one a line");
        arguments.rest(m_keys);
        return arguments;
    }

    Result<ExitStatus> run(Console& console) override {
        if (m_keys.empty()) {
            return badInput("Give at least one key, as in: keyslot user:1000");
        }
        for (const std::string& key : m_keys) {
            console.out << keySlot(key) << '\n';
        }
        return ExitStatus::Done;
    }

    std::vector<std::string> m_keys;
};

} // namespace

std::unique_ptr<CliCommand> makeKeyslotCommand() {
    return std::make_unique<KeyslotCommand>();
}

} // namespace slotscope
