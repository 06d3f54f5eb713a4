#pragma once

#include "cluster/result.h"
#include "cluster/time.h"

namespace slotscope {

/// Both ends included. By default, all time.
struct TimeRange {
    TimePoint from = TimePoint();
    TimePoint to = TimePoint::max();

    bool operator==(const TimeRange&) const = default;
};

/// Local time with its offset, to the second: 2026-03-01T14:05:09+01:00.
std::string formatTime(TimePoint time);

/// As a user types it: "now", "15m" or "2h ago", today's "14:05", or ISO 8601, which is local without a zone.
/// A time given to the second means that second's end, so that a printed time finds its moment again.
Result<TimePoint> parseTime(std::string_view text, TimePoint now);

TimePoint currentTime();

} // namespace slotscope
