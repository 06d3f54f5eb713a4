#pragma once

#include "sim/world.h"

namespace slotscope::sim {

/// Where a server's memory goes, in bytes.
struct Memory {
    std::int64_t startup = 0;
    std::int64_t keys = 0;
    std::int64_t backlog = 0;
    std::int64_t clients = 0;

    std::int64_t used() const { return startup + keys + backlog + clients; }
};

Memory memoryOf(const World& world, const Server& server);

} // namespace slotscope::sim
