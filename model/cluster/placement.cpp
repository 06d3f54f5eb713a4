#include "cluster/placement.h"

#include "cluster/text.h"

#include <set>

namespace slotscope {
namespace {

Place labelOf(const ClusterState& state, const Node& node) {
    const auto label = state.origin.labels->find(node.id);
    return label == state.origin.labels->end() ? Place() : label->second;
}

} // namespace

std::string hostOf(const ClusterState& state, const Node& node) {
    const std::string label = labelOf(state, node).host;
    return label.empty() ? node.address.host : label;
}

std::string zoneOf(const ClusterState& state, const Node& node) {
    return labelOf(state, node).zone;
}

int separation(const ClusterState& state, const Node& a, const Node& b) {
    const std::string zoneA = zoneOf(state, a);
    const std::string zoneB = zoneOf(state, b);
    return hostOf(state, a) == hostOf(state, b)               ? 0
           : zoneA.empty() || zoneB.empty() || zoneA == zoneB ? 1
                                                              : 2;
}

Result<std::vector<const Node*>> nodesAt(const ClusterState& state, std::string_view place) {
    constexpr std::size_t mostListed = 12;
    const std::string wanted = lowerCase(trimmed(place));
    std::vector<const Node*> nodes;
    std::set<std::string> hosts;
    for (const Node& node : state.nodes()) {
        const std::array names{hostOf(state, node), zoneOf(state, node), node.address.host, node.hostname};
        if (!wanted.empty() && std::ranges::count(names, wanted, lowerCase) > 0) {
            nodes.push_back(&node);
        }
        if (!names.front().empty() && hosts.size() < mostListed) {
            hosts.insert(names.front());
        }
    }
    if (nodes.empty()) {
        return badInput("No node is on \"{}\"; the hosts include {}.", printable(place),
                        fmt::join(hosts, ", "));
    }
    return nodes;
}

} // namespace slotscope
