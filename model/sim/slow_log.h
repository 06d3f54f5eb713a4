#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Logs the workload's slow calls up to now, and keeps the server busy if one is still running.
void catchUpSlowCalls(const World& world, Server& server);

/// Logs a command that has just run, if it was slow.
void logIfSlow(Server& server, SlowLog::Entry entry);

} // namespace slotscope::sim
