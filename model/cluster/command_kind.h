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

class Info;
/// Since its counters were last reset. True for a reply without command counters, which cannot rule it out.
bool hasServedReads(const Info& info);

} // namespace slotscope
