#pragma once

#include "cluster/address.h"
#include "cluster/slot_set.h"

#include <cstdint>

namespace slotscope {

inline constexpr int kMaxNodes = 2000;

enum class Role { Primary, Replica, Unknown };

/// "primary", "replica" or "unknown".
constexpr std::string_view roleName(Role role) {
    return role == Role::Primary ? "primary" : role == Role::Replica ? "replica" : "unknown";
}

/// One end's record that a slot is open.
struct Marker {
    enum class Direction { Migrating, Importing };
    Slot slot = 0;
    Direction direction = Direction::Migrating;
    NodeId peer;

    bool operator==(const Marker&) const = default;
};

/// One line of CLUSTER NODES.
struct Node : NodeRef {
    int busPort = 0;
    std::string hostname;
    Role role = Role::Unknown;
    NodeId primaryId;
    std::uint64_t configEpoch = 0;
    bool failed = false;    ///< a majority of primaries say that it is down
    bool suspected = false; ///< some node cannot reach it
    bool handshake = false; ///< still joining, under a temporary id
    bool noFailover = false;
    SlotSet slots;
    std::vector<Marker> markers; ///< only a node's own line has them

    bool isPrimary() const { return role == Role::Primary; }
    bool isReplica() const { return role == Role::Replica; }
    bool pollable() const { return address.dialable() && !handshake; }
    const NodeRef& ref() const { return *this; }
    bool operator==(const Node&) const = default;
};

} // namespace slotscope
