#pragma once

#include <chrono>

namespace slotscope {

using namespace std::chrono_literals;

using Duration = std::chrono::microseconds;
using TimePoint = std::chrono::sys_time<Duration>;

constexpr double toSeconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

constexpr Duration fromSeconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

} // namespace slotscope
