#pragma once

#include "cluster/node_status.h"

namespace slotscope {

/// From two replies to `INFO all`, taken `elapsed` apart. Nothing across a restart or a counter reset.
std::optional<Rates> ratesBetween(const Info& before, const Info& after, Duration elapsed,
                                  std::int64_t ownScans = 0);

} // namespace slotscope
