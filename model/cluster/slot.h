#pragma once

#include <optional>
#include <string_view>

namespace slotscope {

using Slot = int;
inline constexpr int kSlotCount = 16384;

/// What stands between a key's first braces, if anything does; only that part is hashed.
std::optional<std::string_view> hashTag(std::string_view key);

Slot keySlot(std::string_view key);

} // namespace slotscope
