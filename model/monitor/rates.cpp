#include "monitor/rates.h"

#include "cluster/command_kind.h"
#include "cluster/text.h"

#include <algorithm>
#include <cmath>

namespace slotscope {
namespace {

struct Growth {
    std::string_view name;
    double count = 0;
    Figure micros;
};

Figure growthOf(Figure from, Figure to) {
    return from && to >= from ? Figure(*to - *from) : std::nullopt;
}

/// How each counter under `prefix` grew; nothing if one fell, vanished or cannot be read.
std::optional<std::vector<Growth>> growthUnder(const Info& before, const Info& after, std::string_view prefix,
                                               std::string_view counter) {
    auto earlier = before.fieldsUnder(prefix);
    std::ranges::sort(earlier, {}, &Info::Field::name);
    std::size_t matched = 0;
    std::vector<Growth> growths;
    for (const Info::Field& field : after.fieldsUnder(prefix)) {
        const auto found = std::ranges::lower_bound(earlier, field.name, {}, &Info::Field::name);
        const bool known = found != earlier.end() && found->name == field.name;
        const Info::Field former = known ? *found : Info::Field();
        matched += known ? 1 : 0;
        if (former.value == field.value) {
            continue;
        }
        const auto grown = [&](std::string_view part) {
            return growthOf(known ? former.part(part) : 0, field.part(part));
        };
        const Figure count = grown(counter);
        if (!count) {
            return std::nullopt;
        }
        if (*count > 0) {
            growths.push_back({field.name, *count, grown("usec")});
        }
    }
    std::ranges::sort(growths, std::greater(), &Growth::count);
    return matched == earlier.size() ? std::optional(std::move(growths)) : std::nullopt;
}

/// The key survey is redirected when a slot moves under it.
double surveyRejections(const Info& info) {
    double count = 0;
    for (const auto* name :
         {"cmdstat_memory|usage", "cmdstat_object|idletime", "cmdstat_memory", "cmdstat_object"}) {
        count += Info::Field{name, info.field(name)}.part("rejected_calls").value_or(0);
    }
    return count;
}

} // namespace

std::optional<Rates> ratesBetween(const Info& before, const Info& after, Duration elapsed,
                                  std::int64_t ownScans) {
    const auto grown = [&](std::string_view field) {
        return growthOf(before.number(field), after.number(field));
    };
    // The server's clock leaves out the network's jitter, but it can be stepped.
    const double serverSeconds = grown("server_time_usec").value_or(0) / 1e6;
    const bool trustServer = serverSeconds >= std::max(1e-6, toSeconds(elapsed) / 4) &&
                             std::abs(serverSeconds - toSeconds(elapsed)) < 3;
    const double seconds = trustServer ? serverSeconds : toSeconds(elapsed);

    const auto commands = growthUnder(before, after, "cmdstat_", "calls");
    const auto errors = growthUnder(before, after, "errorstat_", "count");
    // The earlier INFO itself must show, so this catches a reset even when traffic has since passed the old
    // counts.
    if (seconds <= 0 || before.field("run_id") != after.field("run_id") || !commands || !errors ||
        std::ranges::find(*commands, "info", &Growth::name) == commands->end()) {
        return std::nullopt;
    }

    Rates rates;
    double inspections = 0;
    for (const auto& [name, calls, micros] : *commands) {
        const double count = name == "scan" ? calls - static_cast<double>(ownScans) : calls;
        const CommandKind kind = commandKind(name);
        inspections += name.starts_with("object") ? count : 0;
        rates.migrations += name == "migrate" ? count / seconds : 0;
        if (kind != CommandKind::Housekeeping && count > 0) {
            rates.ops += count / seconds;
            rates.reads += kind == CommandKind::Read ? count / seconds : 0;
            rates.writes += kind == CommandKind::Write ? count / seconds : 0;
            rates.commands.push_back(
                {printable(name), count / seconds, micros ? Figure(*micros / calls) : std::nullopt});
        }
    }
    double ownRedirects = surveyRejections(after) - surveyRejections(before);
    for (const Growth& error : *errors) {
        const double own =
            error.name == "MOVED" || error.name == "ASK" ? std::clamp(ownRedirects, 0.0, error.count) : 0;
        ownRedirects -= own;
        if (error.count > own) {
            rates.errors += (error.count - own) / seconds;
            rates.errorCodes.push_back({printable(error.name), (error.count - own) / seconds});
        }
    }
    rates.evictions = grown("evicted_keys").value_or(0) / seconds;
    // OBJECT, which the key survey sends, counts as a hit.
    const double hits = std::max(0.0, grown("keyspace_hits").value_or(0) - inspections);
    // MIGRATE looks keys up too, so without client reads the figure would be the reshard's.
    if (const double lookups = hits + grown("keyspace_misses").value_or(0);
        lookups > 0 && rates.reads > 0 && grown("keyspace_hits") && grown("keyspace_misses")) {
        rates.hitRate = hits / lookups;
        rates.lookups = lookups / seconds;
    }
    for (const auto& [field, rate] : {std::pair{"rejected_connections", &Rates::rejectedConnections},
                                      {"master_repl_offset", &Rates::replicationBytes}}) {
        if (const Figure growth = grown(field)) {
            rates.*rate = *growth / seconds;
        }
    }
    if (const Figure system = grown("used_cpu_sys"), user = grown("used_cpu_user");
        system >= 0 && user >= 0) {
        rates.cpu = (*system + *user) / seconds;
    }
    return rates;
}

} // namespace slotscope
