#pragma once

#include "cluster/cluster_state.h"

#include <string>
#include <vector>

namespace slotscope {

/// The gravest way in which a shard differs from the others.
struct Standout {
    enum class Kind { None, Large, Busy, NearlyFull, ReplicaTrouble, PrimaryTrouble };
    Kind kind = Kind::None;
    std::string text;
    /// Higher is graver. It moves in steps, so that shards do not trade places at every poll.
    double rank = 0;
};

/// In the order of the state's shards.
std::vector<Standout> findStandouts(const ClusterState& state);
/// "3 of 500 stand out: 1 primary in trouble, 2 busy", or that none does.
std::string summarise(const std::vector<Standout>& standouts);

} // namespace slotscope
