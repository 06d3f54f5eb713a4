#pragma once

#include "plan/balance.h"

namespace slotscope {

template <class Slots>
double sumOf(const std::vector<double>& perSlot, const Slots& slots) {
    double sum = 0;
    for (const Slot slot : slots) {
        sum += perSlot[slot];
    }
    return sum;
}

/// Of ascending `slots`, some that weigh about `amount` together: a range, unless scattered ones are far
/// fewer bytes.
std::vector<Slot> chooseSlots(const BalanceProblem& problem, const std::vector<Slot>& slots, double amount);

} // namespace slotscope
