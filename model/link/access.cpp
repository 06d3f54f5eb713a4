#include "link/access.h"

#include <algorithm>
#include <array>

namespace slotscope {
namespace {

const auto& readOnlyCommands() {
    static const std::vector<std::vector<std::string_view>> commands{
        {"MEMORY", "USAGE"},
        {"OBJECT", "IDLETIME"},
        {"CLUSTER", "COUNTKEYSINSLOT"},
        {"INFO"},
        {"CLUSTER", "NODES"},
        {"CLUSTER", "MYID"},

        {"CLUSTER", "SLOT-STATS"},
        {"CLUSTER", "GETKEYSINSLOT"},
        {"SLOWLOG", "GET"},
        {"CONFIG", "GET"},
        {"CLIENT", "LIST"},
        {"CLIENT", "SETNAME"},

        {"SCAN"},
        {"CLUSTER", "INFO"},
        {"CLUSTER", "GETSLOTMIGRATIONS"},
        {"CLUSTER", "MIGRATION", "STATUS"},
    };
    return commands;
}

} // namespace

bool isReadOnly(const Command& command) {
    return std::ranges::any_of(readOnlyCommands(), [&](const auto& words) {
        return command.size() >= words.size() && std::equal(words.begin(), words.end(), command.begin());
    });
}

std::string commandName(const Command& command) {
    constexpr std::array containers{"CLIENT", "CLUSTER", "CONFIG", "MEMORY", "OBJECT", "SLOWLOG"};
    const bool container =
        command.size() > 1 && std::ranges::find(containers, command[0]) != containers.end();
    return container ? command[0] + " " + command[1] : command.at(0);
}

} // namespace slotscope
