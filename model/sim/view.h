#pragma once

#include "cluster/slot_set.h"

#include <cstdint>

namespace slotscope::sim {

/// A server's place in the world's list of them.
using ServerIndex = int;
inline constexpr ServerIndex kNobody = -1;

enum class Standing : std::uint8_t {
    Fine,
    Suspected,
    Failed,
    Replaced, ///< another id answers at its address
};

/// What one node believes about another, or knows about itself.
struct Line {
    bool known = false;
    Standing standing = Standing::Fine;
    int identity = 0; ///< which of the server's ids: a hard reset gives it a new one
    ServerIndex primary = kNobody;
    std::uint64_t epoch = 0;
    SlotSet slots;

    bool isPrimary() const { return primary == kNobody; }
    bool operator==(const Line&) const = default;
};

/// One node's picture of the cluster. Nodes that agree share one.
struct View {
    struct Summary {
        int known = 0;
        bool up = false;
    };

    std::vector<Line> lines; ///< one for each server
    std::uint64_t currentEpoch = 0;

    ServerIndex ownerOf(Slot slot) const;
    /// Takes the slots from whoever has them.
    void assign(const SlotSet& slots, ServerIndex owner);
    /// A replica's is its primary's.
    std::uint64_t shownEpoch(ServerIndex index) const;
    Summary summarise() const;
    bool operator==(const View&) const = default;
};

} // namespace slotscope::sim
