#pragma once

#include "cluster/text.h"
#include "link/reply.h"
#include "sim/world.h"

#include <span>
#include <utility>

namespace slotscope::sim {

/// One command on its way through a server.
struct Call {
    World& world;
    Server& server;
    Session& session;
    std::span<const std::string> arguments; ///< after the command's name and subcommand
    Duration cost = 1us;                    ///< how long it keeps the server busy

    /// In lower case; empty past the end.
    std::string word(std::size_t index) const {
        return index < arguments.size() ? lowerCase(arguments[index]) : "";
    }
    std::optional<std::int64_t> number(std::size_t index) const {
        return parseNumber<std::int64_t>(word(index));
    }
    std::optional<Slot> slot(std::size_t index) const {
        const auto value = number(index);
        return value && *value >= 0 && *value < kSlotCount ? std::optional(static_cast<Slot>(*value))
                                                           : std::nullopt;
    }
};

struct CommandSpec {
    std::string_view name;         ///< "ping", "cluster|nodes"
    int arity = 0;                 ///< as COMMAND INFO has it: the number of words, or minus the least number
    Reply (*run)(Call&) = nullptr; ///< null for a command that only holds subcommands
    bool admin = false;            ///< hidden from MONITOR
    bool (*existsIn)(const ServerVersion&) = nullptr; ///< null for every version

    bool accepts(std::size_t words) const {
        return arity > 0 ? std::cmp_equal(words, arity) : std::cmp_greater_equal(words, -arity);
    }
};

inline Reply ok() {
    return Reply::status("OK");
}

template <class... Args>
Reply err(fmt::format_string<Args...> format, Args&&... args) {
    return Reply::error("ERR " + fmt::format(format, std::forward<Args>(args)...));
}

inline Reply wrongArity(const CommandSpec& spec) {
    return err("wrong number of arguments for '{}' command", spec.name);
}

inline Reply syntaxError() {
    return err("syntax error");
}

inline Reply notAnInteger() {
    return err("value is not an integer or out of range");
}

inline Reply invalidSlot() {
    return err("Invalid or out of range slot");
}

inline Reply crossSlot() {
    return Reply::error("CROSSSLOT Keys in request don't hash to the same slot");
}

inline constexpr auto kOutOfMemory = "OOM command not allowed when used memory > 'maxmemory'.";

/// A flat list of names and values.
Reply fieldList(std::initializer_list<std::pair<const char*, Reply>> fields);

/// Reads pairs of first and last slots, from the argument `next` up to one that is not a number.
tl::expected<SlotSet, Reply> readSlotRanges(const Call& call, std::size_t& next);

/// "1-2 5-5"
std::string formatSlotRanges(const SlotSet& slots);

/// With `*` and `?`.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// Whether the scenario has a user with this password.
bool acceptsLogin(const Scenario& scenario, std::string_view user, std::string_view password);

/// The error that sends a client elsewhere for a key in `slot`, if `server` does not serve it.
std::optional<Reply> redirection(const World& world, const Server& server, Slot slot, bool asking,
                                 bool replicaMayRead);

// Each file in this folder lists its own commands.
std::vector<CommandSpec> sessionCommands();
std::vector<CommandSpec> serverCommands();
std::vector<CommandSpec> infoCommands();
std::vector<CommandSpec> topologyCommands();
std::vector<CommandSpec> keyCommands();
std::vector<CommandSpec> valueCommands();
std::vector<CommandSpec> classicMoveCommands();
std::vector<CommandSpec> redisMigrationCommands();
std::vector<CommandSpec> valkeyMigrationCommands();
std::vector<CommandSpec> membershipCommands();

} // namespace slotscope::sim
