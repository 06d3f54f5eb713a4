#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Longer than a client's round trip, so that a client can catch the nodes disagreeing.
inline constexpr Duration kGossipDelay = 5ms;

/// Each running node tells those that know it what it claims now; they hear it after the delay. A round that
/// changes a view causes another, so there is no gossip while all agree.
void gossip(World& world);

} // namespace slotscope::sim
