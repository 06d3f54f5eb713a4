#include "sim/memory.h"

#include "sim/atomic_move.h"
#include "sim/load.h"

namespace slotscope::sim {

Memory memoryOf(const World& world, const Server& server) {
    // Client buffers hold a moment's replies, and swell with the long pipelines of a batch of writes.
    const Work rate = currentRate(world, server);
    const double buffers =
        0.5 * world.workload.cost(rate).bytesOut + 12 * world.workload.cost({.writes = rate.writes}).bytesIn;
    return {.startup = 1'650'000,
            .keys = server.keys().total().bytes + arrivingKeys(server).bytes,
            .backlog = server.data->offset > 0 ? 1 << 20 : 0,
            .clients = 20'000 + std::llround(buffers)};
}

} // namespace slotscope::sim
