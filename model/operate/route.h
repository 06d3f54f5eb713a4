#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// The two nodes between which keys are carried.
struct Route {
    NodeRef from;
    NodeRef to;
    Duration roundTrip{};    ///< from Slotscope to `from`
    bool knownQuiet = false; ///< neither had clients to speak of a moment ago
    bool fromOwner = true;   ///< otherwise the keys are strays on their way back to the slots' owner

    static Route between(const ClusterState& state, const Node& from, const Node& to);
};

/// Whether a node has enough traffic for its spare time to be worth measuring.
inline bool mayBeBusy(Figure opsPerSecond) {
    return opsPerSecond > 1000;
}

inline Route Route::between(const ClusterState& state, const Node& from, const Node& to) {
    const auto quiet = [&](const Node& node) {
        const auto& rates = state.statusOf(node.id).rates;
        return rates && !mayBeBusy(rates->ops);
    };
    return {from, to, state.statusOf(from.id).quickestRoundTrip, quiet(from) && quiet(to)};
}

} // namespace slotscope
