#pragma once

#include <string_view>

namespace slotscope {

enum class CommandKind {
    Read,
    Write,
    Housekeeping, ///< what monitoring, replication and resharding send; never counted as traffic
    Other,
};

/// `name` is in lower case, as INFO gives it: "get", or "cluster|nodes".
CommandKind commandKind(std::string_view name);

} // namespace slotscope
