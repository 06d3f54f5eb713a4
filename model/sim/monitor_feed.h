#pragma once

#include "link/reply.h"
#include "sim/world.h"

namespace slotscope::sim {

/// One of the workload's commands.
Command sampleCommand(const World& world, const Scenario::Operation& operation, Key key);

/// Where the workload's commands come from.
Address sampleClient(Noise noise);

/// Shows a connection's command to those who are monitoring the server.
void showToMonitors(const World& world, const Server& server, const Session& sender, const Command& command);

/// What MONITOR prints for the `interval` that ends now.
Replies monitorFeed(const World& world, const Server& server, Session& session, Duration interval);

} // namespace slotscope::sim
