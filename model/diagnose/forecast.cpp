#include "diagnose/forecast.h"

#include "diagnose/subjects.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace slotscope {
namespace {

constexpr std::size_t kParts = 5;

TimePoint steadySince(const Timeline& timeline, const Node& primary) {
    for (const Event& event : timeline.events() | std::views::reverse) {
        const bool upsets = event.kind == Event::Kind::Flush || event.kind == Event::Kind::Failover ||
                            event.kind == Event::Kind::Restart;
        if (event.kind == Event::Kind::Move || (upsets && !(event.slots & primary.slots).empty())) {
            return event.time;
        }
    }
    return {};
}

/// A median, since a client's buffer or a rehash lifts a few readings.
std::pair<TimePoint, double> medianPoint(std::span<Sample> samples) {
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    const TimePoint time = middle->time;
    std::ranges::nth_element(samples, middle, {}, &Sample::low);
    return {time, middle->low};
}

} // namespace

std::optional<Duration> Forecast::fullAt(double bytesPerSecond) const {
    constexpr Duration never = 24h * 3650;
    const double seconds = std::max(0.0, limit - used) / bytesPerSecond;
    return bytesPerSecond > 0 && seconds < toSeconds(never) ? std::optional(fromSeconds(seconds))
                                                            : std::nullopt;
}

Figure memoryCeiling(const ClusterState& state, const Node& node) {
    const Info* info = state.statusOf(node.id).info();
    if (info == nullptr || info->maxMemory()) {
        return info != nullptr ? info->maxMemory() : std::nullopt;
    }
    const auto neighbours = std::ranges::count(
        state.nodes(), node.address.host, [](const Node& other) -> auto& { return other.address.host; });
    const Figure machine = info->number("total_system_memory");
    return machine > 0 ? ratio(machine, static_cast<double>(neighbours)) : std::nullopt;
}

std::vector<Forecast> forecastMemory(const Case& seen) {
    std::vector<Forecast> forecasts;
    for (const Shard* shard : seen.state.move ? ShardList() : servingShards(seen.state)) {
        const Node& primary = seen.state.primaryOf(*shard);
        const Figure limit = memoryCeiling(seen.state, primary);
        const Figure used = limit ? seen.state.statusOf(primary.id).info()->limitedMemory() : std::nullopt;
        auto samples = seen.timeline.series(SeriesKey::shard(shard->number, Metric::Memory),
                                            steadySince(seen.timeline, primary));
        std::erase_if(samples, [](const Sample& sample) { return sample.gap(); });
        if (!used || samples.size() < 3 * kParts ||
            samples.back().time - samples.front().time < kShortestForecastSpan) {
            continue;
        }
        // Readings follow one another closely, so a regression's error would be far too small. The spread of
        // the pace between parts of the span is an honest range.
        std::array<std::pair<TimePoint, double>, kParts> points;
        for (std::size_t part = 0; part < kParts; ++part) {
            const std::size_t first = samples.size() * part / kParts;
            points.at(part) =
                medianPoint(std::span(samples).subspan(first, samples.size() * (part + 1) / kParts - first));
        }
        const auto pace = [&](std::size_t from, std::size_t to) {
            return (points.at(to).second - points.at(from).second) /
                   toSeconds(points.at(to).first - points.at(from).first);
        };
        const auto [slowest, fastest] = std::minmax({pace(0, 1), pace(1, 2), pace(2, 3), pace(3, 4)});
        forecasts.push_back({shard, *used, *limit, pace(0, kParts - 1), slowest, fastest,
                             samples.back().time - samples.front().time});
    }
    return forecasts;
}

std::optional<int> shardsNeeded(const ClusterState& state, double growth) {
    double data = 0;
    double room = 0;
    const ShardList shards = servingShards(state);
    for (const Shard* shard : shards) {
        const Figure limit = memoryCeiling(state, state.primaryOf(*shard));
        const Figure used = limit ? state.statuses[shard->primary].info()->limitedMemory() : std::nullopt;
        if (!used) {
            return std::nullopt;
        }
        data += *used * growth;
        room += *limit * kComfortableFill / static_cast<double>(shards.size());
    }
    return room > 0 ? std::optional(static_cast<int>(std::clamp(std::ceil(data / room), 1.0, 1e6)))
                    : std::nullopt;
}

} // namespace slotscope
