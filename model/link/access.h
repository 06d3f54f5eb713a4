#pragma once

#include "link/reply.h"

namespace slotscope {

enum class Access { ReadOnly, Operate };

/// The allow-list: whether a command is one of the few that looking may send.
bool isReadOnly(const Command& command);

/// "INFO" or "CLUSTER NODES": a command without its arguments, safe to show and to log.
std::string commandName(const Command& command);

} // namespace slotscope
