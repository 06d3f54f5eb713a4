#include "sim/commands/call.h"

namespace slotscope::sim {

Reply fieldList(std::initializer_list<std::pair<const char*, Reply>> fields) {
    Reply list = Reply::array({});
    for (const auto& [name, value] : fields) {
        list.elements.push_back(Reply::bulk(name));
        list.elements.push_back(value);
    }
    return list;
}

tl::expected<SlotSet, Reply> readSlotRanges(const Call& call, std::size_t& next) {
    SlotSet slots;
    for (; slots.empty() || call.number(next); next += 2) {
        const auto first = call.slot(next);
        const auto last = call.slot(next + 1);
        if (!first || !last) {
            return tl::unexpected(invalidSlot());
        }
        if (*first > *last) {
            return tl::unexpected(err("{}tart slot number {} is greater than end slot number {}{}",
                                      call.server.isValkey() ? 'S' : 's', *first, *last,
                                      call.server.isValkey() ? "." : ""));
        }
        slots.add({*first, *last});
    }
    return slots;
}

std::string formatSlotRanges(const SlotSet& slots) {
    std::string text;
    for (const auto [first, last] : slots.ranges()) {
        text += fmt::format("{}{}-{}", text.empty() ? "" : " ", first, last);
    }
    return text;
}

bool matchesGlob(std::string_view pattern, std::string_view text) {
    std::size_t next = 0;
    std::optional<std::pair<std::size_t, std::size_t>> retry; // after the last star, and what it has eaten
    for (std::size_t at = 0; at < text.size();) {
        if (next < pattern.size() && pattern[next] == '*') {
            retry = {++next, at};
        } else if (next < pattern.size() && (pattern[next] == '?' || pattern[next] == text[at])) {
            ++next;
            ++at;
        } else if (retry) {
            next = retry->first;
            at = ++retry->second;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

bool acceptsLogin(const Scenario& scenario, std::string_view user, std::string_view password) {
    return user == scenario.user && (scenario.password.empty() || password == scenario.password);
}

std::optional<Reply> redirection(const World& world, const Server& server, Slot slot, bool asking,
                                 bool replicaMayRead) {
    const ServerIndex owner =
        server.shardSlots().contains(slot) ? server.primaryIndex() : server.view().ownerOf(slot);
    if (owner == kNobody) {
        return Reply::error("CLUSTERDOWN Hash slot not served");
    }
    if (!server.shared->isUp()) {
        return Reply::error("CLUSTERDOWN The cluster is down");
    }
    if (owner == server.index || (asking && server.importing.contains(slot)) ||
        (replicaMayRead && owner == server.self().primary)) {
        return std::nullopt;
    }
    return Reply::error(fmt::format("MOVED {} {}", slot, world.servers[owner].address.toString()));
}

} // namespace slotscope::sim
