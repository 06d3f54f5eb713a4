#include "cluster/slot_metric.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace slotscope {

SlotMetric::SlotMetric(Basis basis, Unit unit, std::vector<double> values, std::string note)
    : m_basis(basis), m_unit(unit), m_values(std::make_shared<const std::vector<double>>(std::move(values))),
      m_note(std::move(note)) {}

SlotMetric SlotMetric::unavailable(std::string howToGetIt) {
    SlotMetric metric;
    metric.m_note = std::move(howToGetIt);
    return metric;
}

std::vector<double> SlotMetric::values() const {
    return m_values ? *m_values : std::vector<double>(kSlotCount, std::nan(""));
}

Figure SlotMetric::at(Slot slot) const {
    return m_values && !std::isnan((*m_values)[slot]) ? Figure((*m_values)[slot]) : std::nullopt;
}

Figure SlotMetric::sum(const SlotSet& slots) const {
    if (!m_values) {
        return std::nullopt;
    }
    double total = 0;
    for (const auto [first, last] : slots.ranges()) {
        total = std::accumulate(m_values->begin() + first, m_values->begin() + last + 1, total);
    }
    return std::isnan(total) ? std::nullopt : Figure(total);
}

std::vector<Slot> SlotMetric::heaviest(int count) const {
    if (!m_values) {
        return {};
    }
    const std::vector<double>& values = *m_values;
    std::vector<Slot> slots(count);
    const auto aboveZero = [&](Slot slot) { return values[slot] > 0; };
    const auto heavier = [&](Slot a, Slot b) {
        return values[a] != values[b] ? values[a] > values[b] : a < b;
    };
    const auto end = std::ranges::partial_sort_copy(
                         std::views::iota(0, kSlotCount) | std::views::filter(aboveZero), slots, heavier)
                         .out;
    slots.erase(end, slots.end());
    return slots;
}

std::string SlotMetric::format(Figure value) const {
    const std::string mark = value && estimated() ? "≈ " : "";
    switch (m_unit) {
    case Unit::Keys:
        return mark + formatCount(value);
    case Unit::Bytes:
        return mark + formatBytes(value);
    case Unit::BytesPerSecond:
        return mark + formatBytes(value) + (value ? "/s" : "");
    case Unit::CommandsPerSecond:
        break;
    }
    return mark + formatRate(value);
}

} // namespace slotscope
