#pragma once

#include "diagnose/rule.h"

namespace slotscope {

/// When a shard's memory reaches its limit, if it goes on growing as it has.
struct Forecast {
    const Shard* shard = nullptr;
    double used = 0;
    double limit = 0;
    /// Bytes a second: over the whole span, and in its slowest and its fastest part.
    double growth = 0;
    double slowest = 0;
    double fastest = 0;
    Duration span{}; ///< of the readings

    /// Nothing if it is not growing at that pace.
    std::optional<Duration> fullAt(double bytesPerSecond) const;
};

inline constexpr Duration kShortestForecastSpan = 1min;
/// A shard should keep a quarter of its limit for buffers, fragmentation and bursts.
inline constexpr double kComfortableFill = 0.75;

/// A primary's `maxmemory`, or without one an even part of its machine's memory.
Figure memoryCeiling(const ClusterState& state, const Node& node);

/// For each shard that has had steady readings for long enough: a move, a flush or a restart starts them
/// anew.
std::vector<Forecast> forecastMemory(const Case& seen);

/// How many shards like today's hold `growth` times today's data at a comfortable fill.
std::optional<int> shardsNeeded(const ClusterState& state, double growth);

} // namespace slotscope
