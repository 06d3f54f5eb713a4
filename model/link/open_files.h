#pragma once

#include <cstdint>

namespace slotscope {

/// Each connection is an open file, and the usual soft limit of 1,024 is too low for a large cluster. Raises
/// it to the hard limit, and returns that.
std::uint64_t raiseOpenFileLimit();

} // namespace slotscope
