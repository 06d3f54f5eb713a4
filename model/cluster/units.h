#pragma once

#include "cluster/time.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace slotscope {

/// A number that may be unknown. Unknown is never zero: the formats below show it as a dash.
using Figure = std::optional<double>;

inline constexpr double kMiB = 1024.0 * 1024.0;

std::string formatCount(Figure count);                        ///< 1,234,567
std::string formatCompact(Figure count);                      ///< 1.23M
std::string formatRate(Figure perSecond);                     ///< 1.23M/s
std::string formatBytes(Figure bytes);                        ///< 1.18 MiB
std::string formatPercent(Figure fraction);                   ///< 12.3%
std::string formatDuration(std::optional<Duration> duration); ///< 250 µs, 4.2 s, 3 min 5 s

/// "1 slot", "2,000 slots"; `plural` is for nouns that do not just take an s.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});

} // namespace slotscope
