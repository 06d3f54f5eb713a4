#include "link/reply_shape.h"

#include "cluster/slot.h"

#include <algorithm>
#include <array>

namespace slotscope {
namespace {

struct ShapedCommand {
    std::string_view name;
    std::string_view subcommand;
    ReplyShape shape;
};

// The most frequent first.
constexpr std::array<ShapedCommand, 13> kShapes{{{"MEMORY", "USAGE", ReplyShape::CountOrNil},
                                                 {"CLUSTER", "COUNTKEYSINSLOT", ReplyShape::Count},
                                                 {"CLUSTER", "GETKEYSINSLOT", ReplyShape::Names},
                                                 {"OBJECT", "IDLETIME", ReplyShape::CountOrNil},
                                                 {"INFO", "", ReplyShape::Text},
                                                 {"SCAN", "", ReplyShape::Scan},
                                                 {"CLUSTER", "NODES", ReplyShape::Text},
                                                 {"CLUSTER", "MYID", ReplyShape::Text},
                                                 {"CLUSTER", "INFO", ReplyShape::Text},
                                                 {"CLUSTER", "SLOT-STATS", ReplyShape::SlotStats},
                                                 {"CLIENT", "LIST", ReplyShape::Text},
                                                 {"SLOWLOG", "GET", ReplyShape::List},
                                                 {"CONFIG", "GET", ReplyShape::List}}};

bool isText(const Reply& reply) {
    return reply.type == Reply::Type::Bulk;
}

bool isCount(const Reply& reply) {
    // More than any node has of keys or bytes, and little enough to be summed over all slots.
    constexpr std::int64_t most = std::int64_t{1} << 48U;
    return reply.isInteger() && reply.integer >= 0 && reply.integer <= most;
}

bool isNames(const Reply& reply) {
    return reply.isArray() && std::ranges::all_of(reply.elements, isText);
}

bool isSlotStat(const Reply& entry) {
    return isCount(entry[0]) && entry[0].integer < kSlotCount && isCount(entry[1].field("key-count")) &&
           std::ranges::none_of(entry[1].elements, [](const Reply& value) { return value.integer < 0; });
}

} // namespace

ReplyShape shapeOf(const Command& command) {
    const auto* known = std::ranges::find_if(kShapes, [&](const ShapedCommand& entry) {
        return command.front() == entry.name &&
               (entry.subcommand.empty() || (command.size() > 1 && command[1] == entry.subcommand));
    });
    return known == kShapes.end() ? ReplyShape::Any : known->shape;
}

bool fits(const Reply& reply, ReplyShape shape) {
    switch (reply.isError() ? ReplyShape::Any : shape) {
    case ReplyShape::Text:
        return isText(reply);
    case ReplyShape::Count:
        return isCount(reply);
    case ReplyShape::CountOrNil:
        return isCount(reply) || reply.type == Reply::Type::Nil;
    case ReplyShape::List:
        return reply.isArray();
    case ReplyShape::Names:
        return isNames(reply);
    case ReplyShape::Scan:
        return isText(reply[0]) && isNames(reply[1]);
    case ReplyShape::SlotStats:
        return reply.isArray() && std::ranges::all_of(reply.elements, isSlotStat);
    case ReplyShape::Any:
        break;
    }
    return true;
}

} // namespace slotscope
