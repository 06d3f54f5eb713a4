#pragma once

#include "series/observation.h"
#include "store/times.h"

#include <filesystem>

namespace slotscope {

/// What a scrubber draws.
struct HistoryOverview {
    std::vector<TimeRange> spans; ///< all that is recorded, whatever the range asked for; oldest first
    /// Within the range: the SeriesKey::cluster() series as minima and maxima, and the events. A gap is a NaN
    /// sample; however far apart two other samples are, recording went on between them.
    Timeline timeline;
    std::vector<TimePoint> moments; ///< within the range: each time for which at() has a state of its own

    /// Between the spans.
    std::vector<TimeRange> gaps() const;
};

/// Reads one cluster's recorded past, while this or another program adds to it. Every call blocks on the
/// disk. Any thread may call, and several at once.
class History {
public:
    static constexpr int kOverviewPoints = 600;

    /// The file in `folder` that has this cluster's nodes, or the one that would get them.
    static std::filesystem::path locate(const std::filesystem::path& folder, const Topology& topology);
    static bool isDatabase(const std::filesystem::path& path);

    /// A file that does not exist is an empty history.
    explicit History(std::filesystem::path path);
    ~History();

    const std::filesystem::path& path() const { return m_path; }

    /// With about `points` samples at most.
    Result<HistoryOverview> overview(TimeRange range = {}, int points = kOverviewPoints) const;
    /// The last recorded moment at or before `time`, with its own time and the hour that led up to it. Its
    /// origin is Past. In a gap there is none, and the error names the nearest times that have one.
    Result<Observation> at(TimePoint time) const;
    /// The last moment in `range`, with the whole range as its timeline: for a snapshot.
    Result<Observation> over(TimeRange range) const;
    /// The series and events of a recording that has gone on until about `state`'s time, by its shard
    /// numbers. Empty without one.
    Timeline leadingUpTo(const ClusterState& state) const;

private:
    struct Cache;

    std::filesystem::path m_path;
    std::unique_ptr<Cache> m_cache;
};

} // namespace slotscope
