#pragma once

#include "operate/run.h"

namespace slotscope {

/// Sends CLUSTER SETSLOT slot ACTION… for each slot, in writes that keep to the stall budget, and then
/// `after`. The replies are those to `after`.
Result<Replies> setSlots(Run& run, const NodeRef& node, const std::vector<Slot>& slots, const Command& action,
                         const Pipeline& after = {});

/// A node hears no news of a slot that it is importing. After the owner fails over it still names the dead
/// one, and refuses all its own keys for that. This tells it, if it has that wrong.
Result<> correctOwner(Run& run, const ClusterState& state, const Node& importer, const Node& owner);

/// The databases that hold keys, from a reply to kListDatabases.
inline const Command kListDatabases{"INFO", "keyspace"};
std::vector<int> databasesIn(Reply reply);

} // namespace slotscope
