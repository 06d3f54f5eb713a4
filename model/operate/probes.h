#pragma once

#include "link/courier.h"
#include "plan/evidence.h"
#include "plan/standing.h"

namespace slotscope {

struct Sightings {
    bool otherTool = false; ///< a client's last command was one that resharding tools send
    std::map<NodeId, std::vector<AtomicJob>> runningJobs;
};

/// Asks the nodes of a plan who else is connected, and which of the plan's commands they would run.
Sightings probeNodes(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence);

/// Has each source offer its target a copy of one small key. The target does not own the slot and redirects,
/// which proves the way there, the login and the permissions, and changes nothing.
void probeLinks(Courier& courier, const ClusterState& state, const std::vector<MoveStanding>& moves,
                Evidence& evidence);

} // namespace slotscope
