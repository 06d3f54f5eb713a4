#pragma once

#include "operate/key_carrier.h"

namespace slotscope {

/// After a MIGRATE of `keys` found some on the other node already, as a timeout or a failover can leave them.
/// Of two equal copies one is dropped. Differing ones stop the run, unless the user accepted `key-conflict`.
Result<> resolveDuplicates(Run& run, const Route& route, int database, std::span<const std::string> keys);

} // namespace slotscope
