#include "operate/key_conflicts.h"

#include "plan/check_kinds.h"

#include <set>

namespace slotscope {
namespace {

/// Nothing if the node does not have the key.
Result<std::optional<std::string>> dumpOf(Courier& courier, const NodeRef& node, int database,
                                          const std::string& key) {
    auto replies = courier.ask({node, {{"ASKING"}, {"DUMP", key}}, database, 30s});
    if (replies && replies->back().isError("ASK")) {
        return std::nullopt;
    }
    return withoutErrors(std::move(replies), node, "to compare a key that is on two nodes")
        .map([](Replies dumped) {
            return dumped.back().type == Reply::Type::Nil ? std::nullopt
                                                          : std::optional(std::move(dumped.back().text));
        });
}

/// A hash's or a set's type and elements, in order; nothing for another type, or if it cannot be read.
std::optional<std::set<Command>> elementsOf(Courier& courier, const NodeRef& node, int database,
                                            const std::string& key) {
    const auto type = courier.ask({node, {{"ASKING"}, {"TYPE", key}}, database});
    const bool hash = type && type->back().text == "hash";
    if (!hash && !(type && type->back().text == "set")) {
        return std::nullopt;
    }
    const auto read = courier.ask({node, {{"ASKING"}, {hash ? "HGETALL" : "SMEMBERS", key}}, database, 30s});
    if (!read || !read->back().isArray()) {
        return std::nullopt;
    }
    std::set<Command> elements{{type->back().text}};
    for (std::size_t index = 0; index < read->back().elements.size(); index += hash ? 2 : 1) {
        elements.insert({read->back()[index].text, hash ? read->back()[index + 1].text : ""});
    }
    return elements;
}

bool equalCopies(Run& run, const Route& route, int database, const std::string& key, std::string_view here,
                 std::string_view there) {
    constexpr std::size_t footerBytes = 10; // the format's version, and a checksum
    constexpr std::size_t mostBytesCompared = std::size_t{8} << 20U;
    if (here.size() > footerBytes && here.size() == there.size() &&
        here.starts_with(there.substr(0, there.size() - footerBytes))) {
        return true;
    }
    // Each process orders a hash table in its own way.
    const auto elements =
        here.size() <= mostBytesCompared ? elementsOf(run.courier, route.from, database, key) : std::nullopt;
    return elements && elements == elementsOf(run.courier, route.to, database, key);
}

} // namespace

Result<> resolveDuplicates(Run& run, const Route& route, int database, std::span<const std::string> keys) {
    const bool ownerWins = run.accepts(checks::kKeyConflict);
    for (const std::string& key : keys) {
        const auto here = dumpOf(run.courier, route.from, database, key);
        const auto there = here && *here ? dumpOf(run.courier, route.to, database, key) : here;
        if (!there) {
            return passOn(there);
        }
        if (!*there) {
            continue;
        }
        if (!ownerWins && !equalCopies(run, route, database, key, **here, **there)) {
            const NodeRef& owner = route.fromOwner ? route.from : route.to;
            run.objection = {
                std::string(checks::kKeyConflict.name),
                Check::Verdict::Failed,
                fmt::format("A key of slot {} has differing values on {} and {}; both are kept.",
                            keySlot(key), route.from.name(), route.to.name()),
                fmt::format(
                    "Delete the wrong copy, or accept key-conflict to keep the one on {}, which clients see.",
                    owner.name()),
                true,
                {key}};
            return refuse("{} {}", run.objection->reason, run.objection->remedy);
        }
        // Either way the owner's copy survives, so a client's write since the comparison does too.
        Pipeline drop{{"ASKING"}, {"DEL", key}};
        if (route.fromOwner) {
            drop = {migrateCommand(run.courier, route.to.address, database, 10s, "REPLACE")};
            drop.front().push_back(key);
        }
        if (const auto dropped = withoutErrors(run.courier.ask({route.from, drop, database, 30s}), route.from,
                                               "to drop a key's second copy");
            !dropped) {
            return passOn(dropped);
        }
    }
    return {};
}

} // namespace slotscope
