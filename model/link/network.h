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
    /// Nodes seen earlier, to find the cluster by if no seed answers.
    std::vector<NodeRef> members;
};

} // namespace slotscope
