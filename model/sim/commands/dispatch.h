#pragma once

#include "sim/commands/call.h"

namespace slotscope::sim {

/// The server lists the session for as long as somebody holds it.
std::shared_ptr<Session> openSession(World& world, Server& server);

/// Runs the commands, counts them, and keeps the server busy for as long as they take.
Replies execute(World& world, Server& server, Session& session, const Pipeline& commands);

/// By a name such as "cluster" or "cluster|nodes"; null if this version lacks it.
const CommandSpec* findCommand(const ServerVersion& version, std::string_view name);

/// Whether the scenario's user lacks the right to the command.
bool isDenied(const Scenario& scenario, std::string_view name);

/// Its size in RESP.
std::size_t wireBytes(const Reply& reply);

} // namespace slotscope::sim
