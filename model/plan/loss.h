#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// What it would cost if some nodes stopped now.
struct Loss {
    int nodes = 0;
    int slots = 0;         ///< those of their primaries: unavailable until an election
    int slotsStranded = 0; ///< of these, those that no election would bring back
    Figure keys = 0;       ///< in their primaries' slots
    Figure ops = 0;        ///< the commands that they serve
    int primariesLeft = 0; ///< answering, and with slots
    int primaries = 0;
    int shardsLeftAlone = 0; ///< still served, but with no replica to spare

    bool majorityRemains() const { return primariesLeft > primaries / 2; }
    bool harmless() const { return slots == 0 && majorityRemains(); }
    /// In a sentence or two.
    std::string summary() const;
};

Loss lossOf(const ClusterState& state, const std::vector<const Node*>& lost);

struct PlaceLoss {
    enum class Kind { Zone, Host, Node };
    Kind kind = Kind::Host;
    std::string name;
    Loss loss;
};

/// For every labelled zone, every host and every node; of each kind the worst first. Unknown for a list
/// of nodes.
Result<std::vector<PlaceLoss>> lossByPlace(const ClusterState& state);

} // namespace slotscope
