#pragma once

#include <span>
#include <string>

namespace slotscope {

enum class CommandKind {
    Read,
    Write,
    Housekeeping, ///< what monitoring, replication and resharding send; never counted as traffic
    Other,
};

/// `name` is in lower case, as INFO gives it: "get", or "cluster|nodes".
CommandKind commandKind(std::string_view name);

/// The first key in a read's or a write's words, its name first; null for any other command.
const std::string* firstKey(std::span<const std::string> words);

class Info;
/// Since its counters were last reset. True for a reply without command counters, which cannot rule it out.
bool hasServedReads(const Info& info);

} // namespace slotscope
