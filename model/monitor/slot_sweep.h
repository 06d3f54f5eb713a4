#pragma once

#include "cluster/cluster_state.h"
#include "link/link_pool.h"

namespace slotscope {

/// What one node says of one slot. Traffic is a counter: bytes in and out since some start.
struct SlotReading {
    Slot slot = 0;
    double keys = 0;
    Figure memory;
    Figure trafficBytes;
};

struct SweepOrder {
    NodeRef node;
    SlotSet slots;
    bool useSlotStats = false;  ///< otherwise COUNTKEYSINSLOT, which also sees slots being imported
    std::vector<int> databases; ///< those that hold keys
    bool smallSlices = false;
};

/// Requests and replies count against maxmemory, so on such a node long ones would evict keys or make writes
/// fail.
bool isNearlyFull(const Info& info);

/// Reads the slots in slices, so that the node's clients never wait behind a whole sweep.
void sweepSlots(LinkPool& links, SweepOrder order,
                std::function<void(Result<std::vector<SlotReading>>)> onDone);

} // namespace slotscope
