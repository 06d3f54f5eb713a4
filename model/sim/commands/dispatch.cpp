#include "sim/commands/dispatch.h"

#include "link/resp.h"
#include "sim/monitor_feed.h"
#include "sim/slow_log.h"

#include <algorithm>
#include <unordered_map>

namespace slotscope::sim {
namespace {

std::size_t headerBytes(std::size_t number) {
    return fmt::format_int(number).size() + 3;
}

std::size_t requestBytes(const Command& command) {
    std::size_t bytes = headerBytes(command.size());
    for (const std::string& word : command) {
        bytes += headerBytes(word.size()) + word.size() + 2;
    }
    return bytes;
}

Reply unknownCommand(const Server& server, const Command& command) {
    std::string text = fmt::format("ERR unknown command '{}'", command[0]);
    if (command.size() > 1 || server.isValkey() || server.isRedis7()) {
        text += ", with args beginning with: ";
    }
    for (const std::string& argument : std::span(command).subspan(1)) {
        text += fmt::format("'{}' ", argument);
    }
    return Reply::error(text);
}

Reply unknownSubcommand(const Command& command) {
    std::string name = command[0];
    std::ranges::transform(name, name.begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    return err("unknown subcommand '{}'. Try {} HELP.", command[1], name);
}

std::optional<Reply> rejection(const Call& call, const CommandSpec& spec, std::size_t words) {
    const Scenario& scenario = call.world.scenario;
    if (!spec.accepts(words)) {
        return wrongArity(spec);
    }
    if (!call.session.loggedIn && spec.name != "auth") {
        return Reply::error("NOAUTH Authentication required.");
    }
    if (isDenied(scenario, spec.name)) {
        return Reply::error(fmt::format("NOPERM {} has no permissions to run the '{}' command",
                                        call.server.isRedis7() ? "this user" : "User " + scenario.user,
                                        spec.name));
    }
    return std::nullopt;
}

Reply dispatch(Call& call, const Command& command) {
    const ServerVersion& version = call.server.setup.version;
    const std::string name = lowerCase(command.at(0));
    const CommandSpec* spec = name.find('|') == std::string::npos ? findCommand(version, name) : nullptr;
    if (spec == nullptr) {
        return unknownCommand(call.server, command);
    }
    call.arguments = std::span(command).subspan(1);
    if (spec->run == nullptr && command.size() > 1) {
        spec = findCommand(version, name + "|" + call.word(0));
        if (spec == nullptr) {
            return unknownSubcommand(command);
        }
        call.arguments = call.arguments.subspan(1);
    }
    call.session.lastCommand = spec->name;
    if (auto refusal = rejection(call, *spec, command.size())) {
        ++call.server.statistics.commands[spec->name].rejected;
        return *std::move(refusal);
    }
    Reply reply = spec->run(call);
    call.session.asking = spec->name == "asking";
    Statistics::Calls& counts = call.server.statistics.commands[spec->name];
    if (reply.isError("MOVED") || reply.isError("ASK") || reply.isError("CLUSTERDOWN") ||
        reply.isError("CROSSSLOT") || reply.isError("TRYAGAIN") || reply.isError("OOM")) {
        ++counts.rejected;
        return reply;
    }
    ++counts.calls;
    counts.microseconds += call.cost.count();
    counts.failed += reply.isError() ? 1 : 0;
    if (call.cost >= SlowLog::kThreshold) {
        // A password could follow these first words.
        const auto words = std::span(command).first(std::min<std::size_t>(command.size(), 4));
        logIfSlow(call.server, {.time = call.world.now(),
                                .took = call.cost,
                                .words = {words.begin(), words.end()},
                                .client = call.session.peer});
    }
    if (!spec->admin) {
        showToMonitors(call.world, call.server, call.session, command);
    }
    return reply;
}

} // namespace

const CommandSpec* findCommand(const ServerVersion& version, std::string_view name) {
    static const auto table = [] {
        std::unordered_map<std::string_view, CommandSpec> specs;
        for (const auto list :
             {sessionCommands, serverCommands, infoCommands, topologyCommands, keyCommands, valueCommands,
              classicMoveCommands, redisMigrationCommands, valkeyMigrationCommands, membershipCommands}) {
            for (const CommandSpec& spec : list()) {
                specs[spec.name] = spec;
                const std::string_view container = spec.name.substr(0, spec.name.find('|'));
                specs.try_emplace(container, CommandSpec{container, -2});
            }
        }
        return specs;
    }();
    const auto found = table.find(name);
    const bool exists =
        found != table.end() && (found->second.existsIn == nullptr || found->second.existsIn(version));
    return exists ? &found->second : nullptr;
}

bool isDenied(const Scenario& scenario, std::string_view name) {
    return scenario.deniedCommands.contains(name) ||
           scenario.deniedCommands.contains(name.substr(0, name.find('|')));
}

std::size_t wireBytes(const Reply& reply) {
    switch (reply.type) {
    case Reply::Type::Nil:
        return 5;
    case Reply::Type::Integer:
        return fmt::format_int(reply.integer).size() + 3;
    case Reply::Type::Bulk:
        return headerBytes(reply.text.size()) + reply.text.size() + 2;
    case Reply::Type::Array: {
        std::size_t bytes = headerBytes(reply.elements.size());
        for (const Reply& element : reply.elements) {
            bytes += wireBytes(element);
        }
        return bytes;
    }
    default:
        return reply.text.size() + 3;
    }
}

std::shared_ptr<Session> openSession(World& world, Server& server) {
    const std::int64_t id = ++world.sessionsOpened;
    auto session =
        std::make_shared<Session>(Session{.id = id,
                                          .peer = {"203.0.113.1", static_cast<int>(32'768 + id % 28'000)},
                                          .openedAt = world.now(),
                                          .activeAt = world.now(),
                                          .loggedIn = world.scenario.password.empty()});
    std::erase_if(server.sessions, [](const auto& entry) { return entry.expired(); });
    server.sessions.push_back(session);
    ++server.statistics.connections;
    return session;
}

Replies execute(World& world, Server& server, Session& session, const Pipeline& commands) {
    catchUpSlowCalls(world, server);
    server.busyUntil = std::max(server.busyUntil, world.now());
    session.activeAt = world.now();
    Replies replies;
    replies.reserve(commands.size());
    std::size_t sent = 0;
    for (const Command& command : commands) {
        server.statistics.bytesIn += static_cast<std::int64_t>(requestBytes(command));
        Call call{world, server, session};
        const Reply& reply = replies.emplace_back(
            sent > kMaxReplyBytes ? err("the replies to this pipeline are too long for the simulator")
                                  : dispatch(call, command));
        server.busyUntil += call.cost;
        sent += wireBytes(reply);
        if (reply.isError()) {
            ++server.statistics.errors[reply.text.substr(0, reply.text.find(' '))];
        }
    }
    server.statistics.bytesOut += static_cast<std::int64_t>(sent);
    return replies;
}

} // namespace slotscope::sim
