#pragma once

#include "series/observation.h"

#include <span>
#include <variant>

namespace slotscope {

/// What the rules look at.
struct Case {
    const ClusterState& state;
    const Timeline& timeline;
};

struct Passed {};
struct NotChecked {
    std::string reason;
};
using Ruling = std::variant<Passed, Finding, NotChecked>;

struct Rule {
    /// A rule that finds nothing has passed only if every node that matters gave this.
    enum class Needs { Map, Info, Rates };
    enum class Temper {
        Steady,
        Settling,   ///< true for a moment in a healthy cluster, so it must last before it is shown
        Flickering, ///< read off one poll's rates: it must last, and is kept a while after
    };

    std::string_view code;
    Ruling (*judge)(const Case&) = nullptr; ///< leaves the finding's code and times to its caller
    Needs needs = Needs::Map;
    Temper temper = Temper::Steady;
};

std::span<const Rule> availabilityRules();
std::span<const Rule> balanceRules();
std::span<const Rule> capacityRules();
std::span<const Rule> latencyRules();
std::span<const Rule> hygieneRules();

} // namespace slotscope
