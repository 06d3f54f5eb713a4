#include "sim/commands/dispatch.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

Reply auth(Call& call) {
    const Scenario& scenario = call.world.scenario;
    if (call.arguments.size() > 2) {
        return syntaxError();
    }
    if (call.arguments.size() == 1 && scenario.password.empty()) {
        return err(
            "AUTH <password> called without any password configured for the default user. Are you sure "
            "your configuration is correct?");
    }
    const std::string user = call.arguments.size() == 2 ? call.arguments[0] : "default";
    if (!acceptsLogin(scenario, user, call.arguments.back())) {
        return Reply::error("WRONGPASS invalid username-password pair or user is disabled.");
    }
    call.session.user = user;
    call.session.loggedIn = true;
    return ok();
}

Reply ping(Call& call) {
    return call.arguments.empty() ? Reply::status("PONG") : Reply::bulk(call.arguments[0]);
}

Reply selectDatabase(Call& call) {
    if (!call.number(0)) {
        return notAnInteger();
    }
    if (call.number(0) == 0) {
        return ok();
    }
    return call.server.isValkey() ? err("DB index is out of range")
                                  : err("SELECT is not allowed in cluster mode");
}

Reply readOnly(Call& call) {
    call.session.readOnly = true;
    return ok();
}

Reply monitor(Call& call) {
    call.session.monitoring = true;
    return ok();
}

Reply setName(Call& call) {
    if (std::ranges::any_of(call.arguments[0], [](char c) { return c < '!' || c > '~'; })) {
        return err("Client names cannot contain spaces, newlines or special characters.");
    }
    call.session.name = call.arguments[0];
    return ok();
}

Reply listClients(Call& call) {
    if (!call.arguments.empty() && (call.arguments.size() != 2 || call.word(0) != "type")) {
        return syntaxError();
    }
    const std::string type = call.arguments.empty() ? "normal" : call.word(1);
    if (!std::set<std::string_view>{"normal", "master", "replica", "slave", "pubsub"}.contains(type)) {
        return err("Unknown client type '{}'", call.arguments[1]);
    }
    const auto secondsSince = [&](TimePoint time) { return (call.world.now() - time) / 1s; };
    std::string text;
    for (const auto& entry : call.server.sessions) {
        if (const auto session = entry.lock(); session && type == "normal") {
            text +=
                fmt::format("id={} addr={} laddr={} fd={} name={} age={} idle={} flags={} db=0 sub=0 psub=0 "
                            "multi=-1 qbuf=0 obl=0 oll=0 omem=0 events=r cmd={} user={} resp=2\n",
                            session->id, session->peer.toString(), call.server.address.toString(),
                            20 + session->id % 1000, session->name, secondsSince(session->openedAt),
                            secondsSince(session->activeAt),
                            session->monitoring ? "O"
                            : session->readOnly ? "r"
                                                : "N",
                            session->lastCommand, session->user);
        }
    }
    return Reply::bulk(text);
}

Reply dryRun(Call& call) {
    const Scenario& scenario = call.world.scenario;
    if (call.arguments[0] != scenario.user) {
        return err("User '{}' not found", call.arguments[0]);
    }
    const CommandSpec* spec = findCommand(call.server.setup.version, call.word(1));
    if (spec != nullptr && spec->run == nullptr && call.arguments.size() > 2) {
        spec = findCommand(call.server.setup.version, call.word(1) + "|" + call.word(2));
    }
    if (spec == nullptr) {
        return err("Command '{}' not found", call.arguments[1]);
    }
    if (!spec->accepts(call.arguments.size() - 1)) {
        return wrongArity(*spec);
    }
    if (!isDenied(scenario, spec->name)) {
        return ok();
    }
    return Reply::bulk(fmt::format("{} has no permissions to run the '{}' command",
                                   call.server.isRedis7() ? "This user" : "User " + scenario.user,
                                   spec->name));
}

} // namespace

std::vector<CommandSpec> sessionCommands() {
    return {{"auth", -2, auth, true},
            {"ping", -1, ping},
            {"select", 2, selectDatabase},
            {"asking", 1, [](Call&) { return ok(); }},
            {"readonly", 1, readOnly},
            {"monitor", 1, monitor, true},
            {"client|setname", 3, setName},
            {"client|list", -2, listClients, true},
            {"acl|whoami", 2, [](Call& call) { return Reply::bulk(call.session.user); }},
            {"acl|dryrun", -4, dryRun, true}};
}

} // namespace slotscope::sim
