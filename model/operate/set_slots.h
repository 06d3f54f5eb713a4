#pragma once

#include "operate/run.h"

namespace slotscope {

/// Sends CLUSTER SETSLOT slot ACTION… for each slot, in writes that keep to the stall budget, and then
/// `after`. The replies are those to `after`.
Result<Replies> setSlots(Run& run, const NodeRef& node, const std::vector<Slot>& slots, const Command& action,
                         const Pipeline& after = {});

/// The databases that hold keys, from a reply to kListDatabases.
inline const Command kListDatabases{"INFO", "keyspace"};
std::vector<int> databasesIn(Reply reply);

} // namespace slotscope
