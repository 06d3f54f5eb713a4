#pragma once

#include "cluster/result.h"

#include <compare>
#include <string>
#include <vector>

namespace slotscope {

struct Address {
    std::string host;
    int port = 0;

    /// As a user types it: `host`, `host:port` or `[::1]:7000`.
    static Result<Address> parse(std::string_view text);

    /// Several, with commas, spaces or line ends between them. Repeats are dropped.
    static Result<std::vector<Address>> parseList(std::string_view text);

    bool dialable() const { return !host.empty() && port > 0; }
    std::string toString() const;
    auto operator<=>(const Address&) const = default;
};

using NodeId = std::string;

/// A node is known by its id; the address is only where it was last announced.
struct NodeRef {
    NodeId id;
    Address address;

    /// The address, or the start of the id for a node that has none.
    std::string name() const;
    bool operator==(const NodeRef&) const = default;
};

} // namespace slotscope
