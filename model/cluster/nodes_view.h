#pragma once

#include "cluster/node.h"

#include <span>

namespace slotscope {

/// The cluster as one node sees it: its reply to CLUSTER NODES.
struct NodesView {
    NodeId self;
    std::vector<Node> nodes;

    const Node* find(std::string_view id) const;
};

Result<NodesView> parseNodes(std::string_view text);

/// The inverse of parseNodes(), less ping times and link states.
std::string formatNodes(std::span<const Node> nodes, std::string_view self = {});

} // namespace slotscope
