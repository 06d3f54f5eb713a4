#include "cluster/slot_heat.h"

#include <algorithm>

namespace slotscope {

HeatScale HeatScale::of(const SlotMetric& metric) {
    std::vector<double> values;
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        if (const double value = metric.at(slot).value_or(0); value > 0) {
            values.push_back(value);
        }
    }
    if (values.empty()) {
        return {};
    }
    const auto quantile = [&](double share) {
        const auto nth = values.begin() + static_cast<int>(share * static_cast<double>(values.size() - 1));
        std::ranges::nth_element(values, nth);
        return *nth;
    };
    const double top = std::max(quantile(0.99), 3 * quantile(0.5));
    return {top, std::ranges::max(values) > top};
}

double HeatScale::place(double value) const {
    return std::clamp(value / top, 0.0, 1.0);
}

std::vector<Slot> heaviestSlots(const SlotMetric& metric, int count) {
    std::vector<Slot> slots = SlotSet::all().list();
    const auto weight = [&](Slot slot) { return metric.at(slot).value_or(0); };
    std::erase_if(slots, [&](Slot slot) { return weight(slot) <= 0; });
    const auto end = slots.begin() + std::min<std::ptrdiff_t>(count, std::ssize(slots));
    std::ranges::partial_sort(slots, end, {}, [&](Slot slot) { return std::pair(-weight(slot), slot); });
    slots.erase(end, slots.end());
    return slots;
}

} // namespace slotscope
