#pragma once

#include "cluster/slot_set.h"

#include <limits>

namespace slotscope {

/// Evening out weights over bins, apart from what a weight is.
struct BalanceProblem {
    struct Bin {
        std::vector<Slot> slots;                               ///< ascending
        double room = std::numeric_limits<double>::infinity(); ///< the bytes that it can still take
        bool emptied = false;                                  ///< if any bin is, only such bins give
    };

    std::vector<Bin> bins;
    std::vector<double> weights; ///< a slot each, above zero
    std::vector<double> bytes;   ///< a slot each: the cost of moving it
    bool counting = false;       ///< every weight is one, so the aims are whole numbers
    SlotSet avoided;             ///< moved only if nothing else will do
};

struct Balance {
    std::vector<int> binOf; ///< a slot each; -1 for one that is in no bin
    std::vector<double> loads;
    std::vector<bool> lacksRoom; ///< to reach the mean
};

/// A bin's aim is the mean, unless a heavy slot or a lack of room rules that out. Within this share of it, a
/// bin is left alone.
inline constexpr double kBalanceTolerance = 0.05;

/// Moves nothing if every bin is within the tolerance; otherwise brings each as near its aim as its slots
/// allow.
Balance balance(const BalanceProblem& problem);

} // namespace slotscope
