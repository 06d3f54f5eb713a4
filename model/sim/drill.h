#pragma once

#include "cluster/address.h"
#include "cluster/slot_set.h"
#include "cluster/time.h"

#include <array>
#include <optional>

// Plain values only, so that widgets can include this without linking the simulator.

namespace slotscope {

/// A fault to practise on a simulated cluster.
struct Drill {
    enum class Kind {
        KillNode,
        KillHost,
        DropPackets,
        Partition,
        SlowReplica,
        BurstWrites,
        HeatKey,
        Flush,
        OpenSlot
    };

    Kind kind = Kind::KillNode;
    std::vector<Address> nodes; ///< those that it strikes; for a partition, one side of it
    Slot slot = 0;              ///< for HeatKey and OpenSlot

    bool operator==(const Drill&) const = default;
};

/// What a chooser needs to know of one kind of drill.
struct DrillType {
    enum class Needs { Nothing, Node, Nodes, Primary, Replica, Slot };

    Drill::Kind kind;
    Needs needs;
    std::string_view title;
    std::string_view effect;
};

/// In the order of Drill::Kind.
inline constexpr std::array<DrillType, 9> kDrillTypes{{
    {Drill::Kind::KillNode, DrillType::Needs::Node, "Kill a node",
     "Its process ends. A primary is replaced once the node timeout has passed."},
    {Drill::Kind::KillHost, DrillType::Needs::Node, "Kill a host",
     "Every node at its IP address ends at once."},
    {Drill::Kind::DropPackets, DrillType::Needs::Node, "Drop a node's packets",
     "It keeps running, but neither clients nor other nodes hear from it."},
    {Drill::Kind::Partition, DrillType::Needs::Nodes, "Partition the cluster",
     "These nodes lose sight of the rest. Clients still reach both sides."},
    {Drill::Kind::SlowReplica, DrillType::Needs::Replica, "Slow a replica",
     "It falls behind its primary, so a failover to it would lose writes."},
    {Drill::Kind::BurstWrites, DrillType::Needs::Nothing, "Burst writes",
     "Writes multiply and make new keys, until memory runs out."},
    {Drill::Kind::HeatKey, DrillType::Needs::Slot, "Heat a key",
     "One key gets as many reads as a whole shard."},
    {Drill::Kind::Flush, DrillType::Needs::Primary, "Flush a shard",
     "FLUSHDB blocks the primary and deletes its keys. Writes refill it slowly."},
    {Drill::Kind::OpenSlot, DrillType::Needs::Slot, "Leave a slot open",
     "A move stops halfway, with keys on both shards."},
}};

constexpr const DrillType& typeOf(Drill::Kind kind) {
    return kDrillTypes.at(static_cast<std::size_t>(kind));
}

struct ActiveDrill {
    Drill drill; ///< its nodes are all those that it struck
    TimePoint since;
    std::string summary; ///< "Killed 192.0.2.11:6379"
};

/// A span in which clients could neither read nor write some slots.
struct Outage {
    SlotSet slots;
    TimePoint from;
    std::optional<TimePoint> to; ///< empty while it lasts
    std::string why;             ///< "192.0.2.11:6379 is down"

    Duration length(TimePoint now) const { return to.value_or(now) - from; }
};

} // namespace slotscope
