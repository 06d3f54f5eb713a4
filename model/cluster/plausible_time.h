#pragma once

#include "cluster/time.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace slotscope {

/// About 300 years: past any clock or estimate, and far enough from overflow that hundreds can be added.
inline constexpr double kLongestSeconds = 1e10;

/// For a figure from a server or a file, which may be any number at all. Unknown if it cannot be a time.
inline std::optional<Duration> plausibleDuration(std::optional<double> seconds) {
    return seconds && std::abs(*seconds) <= kLongestSeconds ? std::optional(fromSeconds(*seconds))
                                                            : std::nullopt;
}

/// For an estimate from such figures, which is compared with limits and so must stay long.
inline Duration cappedDuration(double seconds) {
    return plausibleDuration(std::max(seconds, 0.0)).value_or(fromSeconds(kLongestSeconds));
}

} // namespace slotscope
