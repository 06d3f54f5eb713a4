#pragma once

#include "cluster/address.h"
#include "cluster/slot_set.h"

namespace slotscope {

/// An atomic slot migration, as one of its two nodes lists it.
struct AtomicJob {
    enum class State { Running, Succeeded, Cancelled, Failed };
    std::string id;
    NodeId source;
    NodeId target;
    SlotSet slots;
    State state =
        State::Running; ///< Redis retries a failed job until it is cancelled, so there it stays running
    std::string error;
    int retries = 0;
};

} // namespace slotscope
