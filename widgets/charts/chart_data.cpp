#include "widgets/charts/chart_data.h"

#include "series/spread.h"
#include "store/timeline_json.h"
#include "widgets/parts/text.h"

#include <algorithm>

namespace slotscope {
namespace {

constexpr int kMostLines = 8;
constexpr int kOutlierLines = 3;

ChartData emptyChart(const Observation& observation, Duration span) {
    ChartData data{observation.state->time - span, observation.state->time};
    data.longestStep = longestStep(observation);
    std::ranges::copy_if(
        observation.timeline.events(), std::back_inserter(data.events),
        [&](const Event& event) { return event.time >= data.from && event.kind != Event::Kind::Finding; });
    return data;
}

CsvSeries chartSource(const std::string& subject, const SeriesKey& key) {
    return {fmt::format("{} {}", subject, kMetricNames.at(static_cast<std::size_t>(key.metric))), key};
}

} // namespace

Duration longestStep(const Observation& observation) {
    const Duration usual = ChartData().longestStep;
    const ClusterState& state = *observation.state;
    if (state.origin.kind != Origin::Kind::Snapshot) {
        // A history marks each of its gaps with a sample, however far it has been thinned.
        return state.origin.kind == Origin::Kind::Past ? Duration(Timeline::kSpan) : usual;
    }
    // A snapshot may have been taken from a thinned history.
    constexpr std::ptrdiff_t kFewestSteps = 8;
    const Timeline::Frames& frames = observation.timeline.frames();
    std::vector<Duration> steps;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        if (frames[index]->time > state.time - Timeline::kSpan) {
            steps.push_back(frames[index]->time - frames[index - 1]->time);
        }
    }
    std::ranges::sort(steps);
    return std::ssize(steps) < kFewestSteps ? usual : std::max(usual, 3 * steps[steps.size() / 2]);
}

ChartData shardChart(const Observation& observation, Metric metric, Duration span, int picked) {
    ChartData data = emptyChart(observation, span);
    const std::vector<Shard>& shards = observation.state->shards;
    std::vector<SeriesKey> keys;
    keys.reserve(shards.size());
    for (const Shard& shard : shards) {
        keys.push_back(SeriesKey::shard(shard.number, metric));
        data.sources.push_back(chartSource(shard.name(), keys.back()));
    }
    Spread spread = spreadOf(observation.timeline, keys, data.from,
                             std::ssize(shards) <= kMostLines ? kMostLines : kOutlierLines);
    const bool anyPicked = observation.state->shardNumbered(picked) != nullptr;
    for (int index = 0; index < std::ssize(shards); ++index) {
        const Shard& shard = shards[index];
        if (shard.number == picked || std::ranges::binary_search(spread.outliers, index)) {
            data.lines.push_back({qs(shard.name()), shard.number,
                                  observation.timeline.series(keys[index], data.from),
                                  anyPicked && shard.number != picked});
        }
    }
    data.band = {qs(counted(std::ssize(shards) - std::ssize(spread.outliers), "other")), 0,
                 std::move(spread.band)};
    return data;
}

ChartData nodeChart(const Observation& observation, const NodeId& node, Metric metric, Duration span) {
    ChartData data = emptyChart(observation, span);
    const Shard* shard = observation.state->shardOf(node);
    data.sources.push_back(chartSource(node, SeriesKey::node(node, metric)));
    data.lines.push_back({{},
                          shard != nullptr ? shard->number : 0,
                          observation.timeline.series(SeriesKey::node(node, metric), data.from)});
    return data;
}

std::optional<ChartData> partOf(ChartData data, TimePoint from, TimePoint to) {
    const bool whole = from <= data.from && to >= data.to;
    data.from = std::max(data.from, from);
    data.to = std::min(data.to, to);
    if (whole || data.to - data.from < kShortestZoom) {
        return std::nullopt;
    }
    // One sample beyond each end stays, so that the lines reach the edges.
    const auto trim = [&](std::vector<Sample>& samples) {
        const auto last = std::ranges::lower_bound(samples, data.to, {}, &Sample::time);
        samples.erase(last == samples.end() ? last : last + 1, samples.end());
        const auto second = std::ranges::upper_bound(samples, data.from, {}, &Sample::time);
        samples.erase(samples.begin(), second == samples.begin() ? second : second - 1);
    };
    for (ChartLine& line : data.lines) {
        trim(line.samples);
    }
    trim(data.band.samples);
    std::erase_if(data.events,
                  [&](const Event& event) { return event.time < data.from || event.time > data.to; });
    return data;
}

Token eventTone(Event::Kind kind) {
    return kind == Event::Kind::NodeDown || kind == Event::Kind::Flush     ? Token::Danger
           : kind == Event::Kind::Failover || kind == Event::Kind::Restart ? Token::Warning
           : kind == Event::Kind::NodeUp                                   ? Token::Good
                                                                           : Token::Accent;
}

const Sample* sampleAt(const std::vector<Sample>& samples, std::optional<TimePoint> time) {
    if (samples.empty() || (time && *time < samples.front().time - 1s)) {
        return nullptr;
    }
    const auto found = time ? std::ranges::lower_bound(samples, *time, {}, &Sample::time) : samples.end();
    const Sample& sample = found == samples.end() ? samples.back() : *found;
    return sample.gap() ? nullptr : &sample;
}

} // namespace slotscope
