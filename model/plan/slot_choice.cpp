#include "plan/slot_choice.h"

#include "cluster/units.h"

#include <algorithm>
#include <span>

namespace slotscope {
namespace {

// A scattered map costs every client and every CLUSTER NODES, so it must save more than chance differences
// do.
constexpr double kRangePremium = 1.5;
constexpr double kNegligibleBytes = 1 * kMiB;

/// Takes slots in order, passing over any that would overshoot by more than it fills.
std::vector<Slot> takeUpTo(const BalanceProblem& problem, std::span<const Slot> slots, double amount) {
    std::vector<Slot> taken;
    for (const Slot slot : slots) {
        if (problem.weights[slot] / 2 <= amount) {
            taken.push_back(slot);
            amount -= problem.weights[slot];
        }
    }
    return taken;
}

/// The run of `slots` that weighs `amount` in the fewest bytes. One at the start wins a near tie: it splits
/// no range.
std::vector<Slot> cheapestRun(const BalanceProblem& problem, const std::vector<Slot>& slots, double amount) {
    std::span<const Slot> best = slots;
    double bestCost = std::numeric_limits<double>::infinity();
    double weight = 0;
    double bytes = 0;
    for (std::size_t first = 0, end = 0; first < slots.size(); ++first) {
        for (; end < slots.size() && (end == first || weight + problem.weights[slots[end]] / 2 <= amount);
             ++end) {
            weight += problem.weights[slots[end]];
            bytes += problem.bytes[slots[end]];
        }
        const double cost =
            (bytes + 1) / weight * (first == 0 ? 0.9 : 1) * (1 + std::abs(weight / amount - 1));
        if (cost < bestCost) {
            bestCost = cost;
            best = std::span(slots).subspan(first, end - first);
        }
        if (end == slots.size()) {
            break;
        }
        weight -= problem.weights[slots[first]];
        bytes -= problem.bytes[slots[first]];
    }
    return takeUpTo(problem, best, amount);
}

} // namespace

std::vector<Slot> chooseSlots(const BalanceProblem& problem, const std::vector<Slot>& slots, double amount) {
    const auto cost = [&](Slot slot) { return problem.bytes[slot] / problem.weights[slot]; };
    std::vector<Slot> cheapest = slots;
    std::ranges::sort(cheapest, {}, [&](Slot slot) {
        return std::tuple(problem.avoided.contains(slot), cost(slot), slot);
    });
    cheapest = takeUpTo(problem, cheapest, amount);
    std::ranges::sort(cheapest);

    // A range may have holes, where a slot is far dearer than its neighbours.
    const double usualCost = sumOf(problem.bytes, slots) / sumOf(problem.weights, slots);
    std::vector<Slot> ordinary = slots;
    std::erase_if(ordinary, [&](Slot slot) {
        return problem.avoided.contains(slot) ||
               (cost(slot) > 4 * usualCost && problem.bytes[slot] > kNegligibleBytes / 16);
    });
    std::vector<Slot> run = cheapestRun(problem, ordinary, amount);
    const bool enough = sumOf(problem.weights, run) >= 0.98 * sumOf(problem.weights, cheapest);
    return enough && sumOf(problem.bytes, run) <=
                         kRangePremium * sumOf(problem.bytes, cheapest) + kNegligibleBytes
               ? run
               : cheapest;
}

} // namespace slotscope
