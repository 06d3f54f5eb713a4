#include "monitor/traffic_sample.h"

#include "cluster/command_kind.h"
#include "cluster/text.h"

#include <fmt/chrono.h>

#include <cmath>

namespace slotscope {
namespace {

// MONITOR can halve a node's throughput, which a node this busy cannot spare.
constexpr double kMaxOpsPerSecond = 100'000;
// What it has yet to send counts against maxmemory, and a stalled reader has made nodes evict keys.
constexpr double kMaxMemoryShare = 0.85;
constexpr double kMaxBytesPerNode = 32 * kMiB;

/// Removes the next "quoted" word from the line, and undoes its escapes.
std::string takeQuoted(std::string_view& line) {
    takeUntil(line, '"');
    std::string word;
    while (!line.empty() && line.front() != '"') {
        std::size_t length = 1;
        char byte = line.front();
        if (line.starts_with("\\x") && line.size() >= 4) {
            unsigned value = 0;
            std::from_chars(line.data() + 2, line.data() + 4, value, 16);
            byte = static_cast<char>(value);
            length = 4;
        } else if (byte == '\\' && line.size() >= 2) {
            const auto named = std::string_view("nrtab").find(line[1]);
            byte = named == std::string_view::npos ? line[1] : "\n\r\t\a\b"[named];
            length = 2;
        }
        word += byte;
        line.remove_prefix(length);
    }
    takeUntil(line, '"');
    return word;
}

Result<> mayBeSampled(const Node& node, const Info& info) {
    if (const Figure ops = info.number("instantaneous_ops_per_sec"); ops > kMaxOpsPerSecond) {
        return refuse("{} is too busy to sample: it runs {}, and MONITOR could halve that.", node.name(),
                      formatRate(ops));
    }
    if (info.maxMemory() && info.limitedMemory() > *info.maxMemory() * kMaxMemoryShare) {
        return refuse("{} is too near its maxmemory to sample: MONITOR's buffer could make it evict keys.",
                      node.name());
    }
    return {};
}

Result<> sampleNode(Courier& courier, const ClusterState& state, const Node& node, Duration duration,
                    std::vector<double>& rates) {
    const Info& info = *state.statusOf(node.id).info();
    const double room =
        info.maxMemory() ? (*info.maxMemory() - info.limitedMemory().value_or(0)) / 2 : kMaxBytesPerNode;
    const SlotSet& owned = state.topology->primaryOf(node)->slots;
    std::map<Slot, double> counts;
    std::optional<TimePoint> started;
    Result<> result;
    const auto onReply = [&](const Reply& reply) {
        if (reply.isError()) {
            result = withoutErrors(Replies{reply}, node, "MONITOR").map([](const Replies&) {});
        } else if (!started) {
            started = courier.now();
        } else if (const auto slot = monitoredSlot(reply.text, node.isReplica());
                   slot && owned.contains(*slot)) {
            ++counts[*slot];
        }
    };
    double seconds = 0;
    courier.await([&](LinkPool& links, const Done& done) {
        links.linkTo(node).stream(node, {"MONITOR"},
                                  {duration, static_cast<std::size_t>(std::min(room, kMaxBytesPerNode))},
                                  onReply, [&, done](const Result<>& ended) {
                                      result = result ? ended : result;
                                      seconds = started ? toSeconds(courier.now() - *started) : 0;
                                      done();
                                  });
    });
    if (result && seconds <= 0) {
        return fail(Error::Kind::Unreachable, "{} did not start MONITOR in time.", node.name());
    }
    for (const auto& [slot, count] : counts) {
        rates[slot] += count / seconds;
    }
    return result;
}

} // namespace

std::optional<Slot> monitoredSlot(std::string_view line, bool readsOnly) {
    constexpr std::size_t mostWordsToKey = 11;
    Command words;
    const std::string* key = nullptr;
    // A script is not counted itself: the commands that it runs have lines of their own.
    while (key == nullptr && !line.empty() && words.size() < mostWordsToKey) {
        words.push_back(takeQuoted(line));
        key = firstKey(words);
    }
    const bool counts =
        key != nullptr && (!readsOnly || commandKind(lowerCase(words.front())) == CommandKind::Read);
    return counts ? std::optional(keySlot(*key)) : std::nullopt;
}

Result<SlotMetric> sampleTraffic(Courier& courier, const ClusterState& state, Duration duration) {
    std::vector<double> rates(kSlotCount, std::nan(""));
    std::vector<const Node*> nodes;
    for (const Node& node : state.nodes()) {
        const Node* primary = state.topology->primaryOf(node);
        const Info* info = state.statusOf(node.id).info();
        if (info == nullptr || primary == nullptr || primary->slots.empty() ||
            (node.isReplica() && !hasServedReads(*info))) {
            continue;
        }
        if (const auto allowed = mayBeSampled(node, *info); !allowed) {
            return passOn(allowed);
        }
        nodes.push_back(&node);
        for (const Slot slot : node.slots.list()) {
            rates[slot] = 0;
        }
    }
    for (const Node* node : nodes) {
        if (const auto sampled = sampleNode(courier, state, *node, duration, rates); !sampled) {
            return passOn(sampled);
        }
    }
    return SlotMetric(
        SlotMetric::Basis::Estimated, SlotMetric::Unit::CommandsPerSecond, std::move(rates),
        fmt::format("Sampled with MONITOR, for up to {} on each node, ending at {:%H:%M:%S} UTC.",
                    formatDuration(duration),
                    fmt::gmtime(std::chrono::system_clock::to_time_t(courier.now()))));
}

} // namespace slotscope
