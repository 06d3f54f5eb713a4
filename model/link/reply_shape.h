#pragma once

#include "link/reply.h"

namespace slotscope {

/// The form of a command's reply. Read without a check, another form would pass for zero or an empty list.
enum class ReplyShape : std::uint8_t { Any, Text, Count, CountOrNil, List, Names, Scan, SlotStats };

ReplyShape shapeOf(const Command& command);
/// An error fits every shape.
bool fits(const Reply& reply, ReplyShape shape);

} // namespace slotscope
