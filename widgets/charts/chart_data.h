#pragma once

#include "series/observation.h"
#include "store/csv.h"
#include "widgets/theme/theme.h"

#include <QString>

namespace slotscope {

struct ChartLine {
    QString name;
    int shard = 0; ///< picks its colour
    std::vector<Sample> samples;
    bool dimmed = false;
};

struct ChartData {
    TimePoint from;
    TimePoint to;
    std::vector<ChartLine> lines;
    ChartLine band; ///< for the series that have no line of their own
    std::vector<Event> events;
    std::vector<CsvSeries> sources;               ///< in the shown timeline, those of the band too
    Duration longestStep = 3 * Timeline::kBucket; ///< samples further apart are not joined
};

/// A longer step between two samples of the last hour is a gap, as after the computer slept.
Duration longestStep(const Observation& observation);

/// A line a shard; with many shards, lines for the outliers and for shard `picked`, and a band for the rest.
ChartData shardChart(const Observation& observation, Metric metric, Duration span, int picked);
ChartData nodeChart(const Observation& observation, const NodeId& node, Metric metric, Duration span);

/// A zoom shows at least this much.
inline constexpr Duration kShortestZoom = 10s;
/// The part of `data` between two times; nothing if that is all of it, or less than the shortest zoom.
std::optional<ChartData> partOf(ChartData data, TimePoint from, TimePoint to);

Token eventTone(Event::Kind kind);

/// The sample that covers `time`, or the last one without a time. Null where there is none, or a gap.
const Sample* sampleAt(const std::vector<Sample>& samples, std::optional<TimePoint> time);

} // namespace slotscope
