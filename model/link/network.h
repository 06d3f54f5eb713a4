#pragma once

#include "cluster/cluster_state.h"
#include "link/io_loop.h"
#include "link/link_options.h"
#include "link/transport.h"

namespace slotscope {

/// The way to one cluster.
struct Network {
    IoLoop& loop;
    Transport& transport;
    std::vector<Address> seeds;
    LinkOptions options;
    Origin origin;
    /// The map as last seen. It spares a new link the search, which would fail if the seeds have gone since.
    std::shared_ptr<const Topology> known;
    /// Where seeds have answered, by node: behind NAT or a tunnel that may be the only address that works.
    std::map<NodeId, Address> routes;
};

} // namespace slotscope
