#pragma once

#include "sim/scenario.h"

namespace slotscope {

/// Every server that the scenario starts: its own members, or else even shards with the primaries first; then
/// its spare nodes.
std::vector<Scenario::Member> membersOf(const Scenario& scenario, std::uint64_t seed = 1);

/// The same scenario with every server listed as a member, to be changed one by one.
Scenario withMembers(Scenario scenario, std::uint64_t seed = 1);

} // namespace slotscope
