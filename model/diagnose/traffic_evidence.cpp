#include "diagnose/traffic_evidence.h"

#include "cluster/figures.h"
#include "cluster/text.h"

#include <algorithm>
#include <cmath>

namespace slotscope {

double errorRate(const Rates& rates, std::string_view code) {
    const auto found = std::ranges::find(rates.errorCodes, code, &NamedRate::name);
    return found == rates.errorCodes.end() ? 0 : found->perSecond;
}

Exhibit errorExhibit(const ClusterState& state, const NodeList& nodes) {
    Exhibit exhibit{"Errors and redirections",
                    {"Node", "Role", "CROSSSLOT", "MOVED", "ASK", "All errors", "Commands"},
                    "Errors among all replies",
                    {},
                    "Rates since the last poll, not counts since the servers started."};
    for (const Node* node : nodes) {
        const Rates* rates = state.statusOf(node->id).rates.get();
        const auto rateOf = [&](std::string_view code) {
            return cell::rate(rates != nullptr ? Figure(errorRate(*rates, code)) : std::nullopt);
        };
        const Figure errors = rates != nullptr ? Figure(rates->errors) : std::nullopt;
        const Figure ops = rates != nullptr ? Figure(rates->ops) : std::nullopt;
        exhibit.rows.push_back(
            {{cell::words(node->name()), cell::words(placeOf(state, *node)), rateOf("CROSSSLOT"),
              rateOf("MOVED"), rateOf("ASK"), cell::rate(errors), cell::rate(ops)},
             ratio(errors, errors.value_or(0) + ops.value_or(0)),
             node->id});
    }
    return ranked(exhibit);
}

Exhibit readSplitExhibit(const ClusterState& state) {
    Exhibit exhibit{"Reads and writes",
                    {"Shard", "Writes", "Reads on the primary", "Reads on replicas", "Replicas"},
                    "Reads that replicas serve"};
    for (const Shard* shard : servingShards(state)) {
        const Figures figures = shardFigures(state, *shard);
        const Rates* rates = state.statuses[shard->primary].rates.get();
        const Figure own = rates != nullptr ? Figure(rates->reads) : std::nullopt;
        const Figure spread = own && figures.reads ? Figure(*figures.reads - *own) : std::nullopt;
        exhibit.rows.push_back(
            {{cell::words(shard->name()), cell::rate(figures.writes), cell::rate(own), cell::rate(spread),
              cell::count(static_cast<double>(shard->replicas.size()))},
             ratio(spread, figures.reads),
             state.primaryOf(*shard).id});
    }
    return exhibit;
}

Exhibit replicationExhibit(const ClusterState& state, const NodeList& replicas) {
    Exhibit exhibit{"Replication",
                    {"Node", "Role", "Link", "Behind", "The primary writes"},
                    {},
                    {},
                    "A primary's offset and its replica's are read a moment apart."};
    for (const Node* node : replicas) {
        const ReplicaLink link = replicaLink(state, *node);
        const Rates* rates = state.statusOf(node->primaryId).rates.get();
        const Figure written = rates != nullptr ? rates->replicationBytes : std::nullopt;
        exhibit.rows.push_back(
            {{cell::words(node->name()),
              cell::words(placeOf(state, *node)),
              cell::words(link.state == ReplicaLink::State::Online ? "up" : link.toString()),
              cell::bytes(link.lagBytes),
              {formatBytes(written) + (written ? "/s" : ""), written}},
             {},
             node->id});
    }
    std::ranges::stable_sort(exhibit.rows, std::greater(),
                             [](const Exhibit::Row& row) { return row.cells[3].value.value_or(HUGE_VAL); });
    return exhibit;
}

Exhibit cacheExhibit(const ClusterState& state, const NodeList& nodes) {
    const KeySample& sample = *state.slots.sample;
    Exhibit exhibit{"Hits and evictions",
                    {"Node", "Role", "Lookups", "Hit rate", "Evictions", "Of maxmemory", "Policy"},
                    "Hit rate"};
    exhibit.note =
        sample.coldShare
            ? fmt::format("≈ {} of the memory has been idle on its primary for a day, going by {}.",
                          formatPercent(sample.coldShare), counted(std::llround(sample.agedKeys), "key"))
            : "No key's idle time has been read.";
    for (const Node* node : nodes) {
        const NodeStatus& status = state.statusOf(node->id);
        const Rates rates = status.rates ? *status.rates : Rates();
        exhibit.rows.push_back(
            {{cell::words(node->name()), cell::words(placeOf(state, *node)), cell::rate(rates.lookups),
              cell::percent(rates.hitRate), cell::rate(status.rates ? Figure(rates.evictions) : std::nullopt),
              cell::percent(ratio(status.info()->limitedMemory(), status.info()->maxMemory())),
              cell::words(printable(status.info()->field("maxmemory_policy")))},
             rates.hitRate,
             node->id});
    }
    return exhibit;
}

} // namespace slotscope
