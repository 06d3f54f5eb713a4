#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// The memory that `slots` take on their owner: from the slot data, else by their share of its keys.
Figure bytesInSlots(const ClusterState& state, const Node& owner, const SlotSet& slots);

/// The share of a node's memory that a move may fill. The rest is for replication buffers, fragmentation and
/// the writes that arrive meanwhile.
inline constexpr double kUsableMemoryShare = 0.9;
/// Its maxmemory, or without one its machine's memory.
Figure memoryLimit(const Info& info);
/// How many more bytes a move may put on a node; below zero if it is over that already.
Figure roomOn(const Info& info);

bool hasLowerLimit(const Info& node, const Info& other);
/// Whether `replica` could not hold `bytes` as a primary: a replica ignores its maxmemory and a primary obeys
/// it. A full cache with equal limits loses nothing new. `primary` is null where it cannot be read.
bool tooSmallToLead(const Info& replica, const Info* primary, Figure bytes);

/// How long MIGRATE keeps a source busy with this much, before any has been timed.
Duration migrateTime(double keys, double bytes);
/// How long moving one large key blocks its source and its target.
Duration bigKeyStall(double bytes);

/// A classic move opens this many slots at most, and no more than about this much work.
inline constexpr int kMaxWindowSlots = 128;
Duration windowWork(Duration roundTrip);

struct MoveEstimate {
    Duration total{};
    Duration longestOpen{}; ///< zero for an atomic move, which opens no slot
};

std::optional<MoveEstimate> estimateMove(const ClusterState& state, const Node& source, const SlotSet& slots,
                                         bool atomic, Duration stallBudget);

} // namespace slotscope
