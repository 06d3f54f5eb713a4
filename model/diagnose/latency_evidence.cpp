#include "diagnose/latency_evidence.h"

#include "cluster/command_kind.h"
#include "cluster/plausible_time.h"
#include "cluster/text.h"

#include <algorithm>
#include <ranges>

namespace slotscope {
namespace {

Exhibit::Cell microsCell(Figure micros) {
    return cell::time(micros ? plausibleDuration(*micros / 1e6) : std::nullopt);
}

Figure currentMean(const NodeStatus& status, const std::string& command) {
    if (!status.rates) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(status.rates->commands, command, &NamedRate::name);
    return found == status.rates->commands.end() ? std::nullopt : found->microsPerCall;
}

} // namespace

Duration ageOf(const NodeStatus& status, const SlowCommand& command) {
    const Figure micros = status.figure("server_time_usec");
    const auto serverTime = micros ? plausibleDuration(*micros / 1e6) : std::nullopt;
    const TimePoint now = serverTime ? TimePoint(*serverTime) : status.lastSeen.value_or(command.time);
    return std::max(Duration::zero(), now - command.time);
}

std::vector<SlowEntry> mergedSlowLog(const ClusterState& state) {
    std::vector<SlowEntry> entries;
    for (const Node* node : answeringNodes(state)) {
        const NodeStatus& status = state.statusOf(node->id);
        if (!status.slowLog) {
            continue;
        }
        for (const SlowCommand& command : *status.slowLog) {
            entries.push_back({node, &command, ageOf(status, command)});
        }
    }
    std::ranges::stable_sort(entries, {}, &SlowEntry::age);
    return entries;
}

Exhibit slowLogExhibit(const ClusterState& state, const std::vector<SlowEntry>& entries) {
    constexpr std::size_t mostRows = 200;
    Exhibit exhibit{"Slow log",
                    {"Command", "Took", "Ago", "Slot", "Node", "Role"},
                    "Against the slowest",
                    "Key",
                    "The latest entries of every node. Arguments other than the key are never kept."};
    Duration slowest{};
    for (const SlowEntry& entry : entries) {
        slowest = std::max(slowest, entry.command->duration);
    }
    for (const auto& [node, command, age] : entries | std::views::take(mostRows)) {
        Exhibit::Row row{{cell::words(command->command), cell::time(command->duration),
                          cell::time(std::chrono::ceil<std::chrono::seconds>(age)), cell::count({}),
                          cell::words(node->name()), cell::words(placeOf(state, *node))},
                         ratio(toSeconds(command->duration), toSeconds(slowest)),
                         node->id};
        if (!command->key.empty()) {
            row.slot = command->slot;
            row.name = {PrivateName::Kind::Key, command->key};
            row.cells[3] = command->slot ? cell::slot(*command->slot) : row.cells[3];
        }
        exhibit.rows.push_back(std::move(row));
    }
    exhibit.omitted = static_cast<int>(entries.size() - exhibit.rows.size());
    return exhibit;
}

Exhibit latencyExhibit(const ClusterState& state, const NodeList& nodes) {
    Exhibit exhibit{
        "Latency",
        {"Node", "Command", "p50", "p99", "p99.9", "Mean now", "Round trip"},
        "p99 against the worst",
        {},
        "Percentiles are the server's time alone, since its counters were reset; Redis 6.2 has none. A "
        "client's timeout must also cover the round trip, and the wait behind other commands."};
    double worst = 0;
    for (const Node* node : nodes) {
        const NodeStatus& status = state.statusOf(node->id);
        for (const Info::Field& counter : status.info()->fieldsUnder("cmdstat_")) {
            if (commandKind(counter.name) == CommandKind::Housekeeping) {
                continue;
            }
            const std::string name = printable(counter.name);
            const Info::Field percentiles{name, status.info()->field("latency_percentiles_usec_" + name)};
            worst = std::max(worst, percentiles.part("p99").value_or(0));
            exhibit.rows.push_back(
                {{cell::words(node->name()), cell::words(name), microsCell(percentiles.part("p50")),
                  microsCell(percentiles.part("p99")), microsCell(percentiles.part("p99.9")),
                  microsCell(currentMean(status, name)), cell::time(status.roundTrip)},
                 percentiles.part("p99"),
                 node->id});
        }
    }
    for (Exhibit::Row& row : exhibit.rows) {
        row.bar = ratio(row.bar, worst);
    }
    return ranked(exhibit);
}

} // namespace slotscope
