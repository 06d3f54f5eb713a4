#include "cluster/units.h"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

namespace slotscope {
namespace {

constexpr auto kDash = "–";

std::string threeDigits(double value) {
    const double size = std::abs(value);
    return fmt::format("{:.{}f}", value, size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
}

std::string scaled(double value, double step, std::initializer_list<std::string_view> suffixes) {
    const auto* suffix = suffixes.begin();
    for (; std::abs(value) >= 999.5 && suffix + 1 != suffixes.end(); ++suffix) {
        value /= step;
    }
    const bool whole = suffix == suffixes.begin() && (value == std::round(value) || std::abs(value) >= 10);
    return fmt::format("{}{}", whole ? fmt::format("{:.0f}", value) : threeDigits(value), *suffix);
}

} // namespace

std::string formatCount(Figure count) {
    if (!count) {
        return kDash;
    }
    return fmt::format("{}{}", *count <= -0.5 ? "-" : "",
                       fmt::group_digits(static_cast<std::uint64_t>(std::llround(std::abs(*count)))));
}

std::string formatCompact(Figure count) {
    return count ? scaled(*count, 1000, {"", "K", "M", "B", "T"}) : kDash;
}

std::string formatRate(Figure perSecond) {
    return perSecond ? formatCompact(perSecond) + "/s" : kDash;
}

std::string formatBytes(Figure bytes) {
    return bytes ? scaled(std::round(*bytes), 1024, {" B", " KiB", " MiB", " GiB", " TiB", " PiB"}) : kDash;
}

std::string formatPercent(Figure fraction) {
    return fraction ? fmt::format("{:.1f}%", *fraction * 100) : kDash;
}

std::string formatDuration(std::optional<Duration> duration) {
    if (!duration) {
        return kDash;
    }
    const double seconds = toSeconds(*duration);
    const auto whole = std::llround(seconds);
    if (*duration < 1ms) {
        return fmt::format("{} µs", duration->count());
    }
    if (seconds < 0.9995) {
        return fmt::format("{:.{}f} ms", seconds * 1000, *duration < 10ms ? 1 : 0);
    }
    if (whole < 60) {
        return fmt::format("{:.{}f} s", seconds, *duration < 10s ? 1 : 0);
    }
    const auto twoUnits = [](long long large, std::string_view largeUnit, long long small,
                             std::string_view unit) {
        return small == 0 ? fmt::format("{} {}", large, largeUnit)
                          : fmt::format("{} {} {} {}", large, largeUnit, small, unit);
    };
    if (whole < 3600) {
        return twoUnits(whole / 60, "min", whole % 60, "s");
    }
    return whole < 86400 ? twoUnits(whole / 3600, "h", whole / 60 % 60, "min")
                         : twoUnits(whole / 86400, "d", whole / 3600 % 24, "h");
}

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
    const std::string many = plural.empty() ? fmt::format("{}s", noun) : std::string(plural);
    return fmt::format("{} {}", formatCount(static_cast<double>(count)), count == 1 ? noun : many);
}

} // namespace slotscope
