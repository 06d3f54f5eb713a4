#include "cluster/unreached.h"

#include <algorithm>
#include <array>

namespace slotscope {

std::optional<Unreached> findUnreached(const ClusterState& state) {
    constexpr std::size_t mostNamed = 6;
    Unreached unreached;
    std::string names;
    bool plainPorts = false;
    for (const Node& node : state.nodes()) {
        const NodeStatus& status = state.statusOf(node.id);
        const auto says = [&](const char* words) { return status.problem.find(words) != std::string::npos; };
        // A node that turns us away has been reached.
        if (!node.pollable() || node.failed || node.suspected || status.reach != NodeStatus::Reach::Down ||
            status.lastSeen || std::ranges::any_of(std::array{"certificate", "password"}, says)) {
            continue;
        }
        plainPorts |= says("does not speak TLS");
        unreached.addresses.push_back(node.address);
        if (unreached.addresses.size() <= mostNamed) {
            names += (names.empty() ? "" : ", ") + node.address.toString();
        }
    }
    const std::size_t count = unreached.addresses.size();
    if (state.origin.kind != Origin::Kind::Live || count == 0 || 2 * count < state.nodes().size()) {
        return std::nullopt;
    }
    unreached.explanation = fmt::format(
        "The cluster reports no fault in {}{}, but there is no answer from here. {} For each, add "
        "--map ANNOUNCED=REACHABLE, as in --map {}=HOST:PORT{}.",
        names, count > mostNamed ? fmt::format(" and {} more", count - mostNamed) : "",
        plainPorts ? "The nodes may be announcing their plain ports, as older servers do without "
                     "tls-cluster yes; plaintext is never tried."
                   : "Behind Docker, Kubernetes or NAT, nodes announce addresses that only they can reach.",
        unreached.addresses.front().toString(),
        plainPorts ? " with its TLS port" : "; or go through a host on their network with --ssh");
    return unreached;
}

bool refusesLogin(const NodeStatus& status) {
    return status.reach == NodeStatus::Reach::Down &&
           (status.problem.ends_with(" the password.") || status.problem.ends_with(" requires a password."));
}

} // namespace slotscope
