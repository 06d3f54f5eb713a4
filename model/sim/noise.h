#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <string>

namespace slotscope::sim {

/// Randomness as a function of a position. Unlike a generator's, its values do not depend on who asked
/// first, so watching a simulated cluster does not change its course.
class Noise {
public:
    explicit Noise(std::uint64_t seed = 0) : m_seed(seed) {}

    /// Noise that is unrelated to this one, and to that of any other `label`.
    Noise operator[](std::uint64_t label) const { return Noise(bits(~label)); }

    /// SplitMix64.
    std::uint64_t bits(std::uint64_t position) const {
        std::uint64_t value = m_seed + (position + 1) * 0x9e3779b97f4a7c15U;
        value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
        value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
        return value ^ (value >> 31U);
    }

    /// From 0 up to 1.
    double unit(std::uint64_t position) const { return static_cast<double>(bits(position) >> 11U) * 0x1p-53; }
    /// From -1 up to 1.
    double around(std::uint64_t position) const { return 2 * unit(position) - 1; }

    /// From -1 up to 1, gliding from one whole position to the next with a slope of at most 3.
    double smooth(double position) const {
        const auto whole = static_cast<std::uint64_t>(position);
        return std::lerp(around(whole), around(whole + 1), ease(position - static_cast<double>(whole)));
    }

    /// Forty hexadecimal digits, as node, run and replication ids have.
    std::string id() const { return fmt::format("{:016x}{:016x}{:08x}", bits(0), bits(1), bits(2) >> 32U); }

    /// Rises from 0 to 1 as `x` does, starting and ending level.
    static double ease(double x) { return x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x); }

private:
    std::uint64_t m_seed;
};

} // namespace slotscope::sim
