#pragma once

#include "cluster/key_sample.h"
#include "cluster/slot_set.h"
#include "cluster/units.h"

#include <memory>

namespace slotscope {

/// One figure for each of the 16,384 slots, and how it was come by.
class SlotMetric {
public:
    enum class Basis { Measured, Estimated, Unavailable };
    enum class Unit { Keys, Bytes, BytesPerSecond, CommandsPerSecond };

    SlotMetric() = default;
    /// `values` has one entry a slot, NaN where that slot's figure is unknown.
    SlotMetric(Basis basis, Unit unit, std::vector<double> values, std::string note = {});
    static SlotMetric unavailable(std::string howToGetIt);

    bool available() const { return m_basis != Basis::Unavailable; }
    bool estimated() const { return m_basis == Basis::Estimated; }
    Basis basis() const { return m_basis; }
    Unit unit() const { return m_unit; }
    /// For an estimate, what it rests on; when unavailable, how to get it.
    const std::string& note() const { return m_note; }

    /// A copy, with NaN where unknown.
    std::vector<double> values() const;
    Figure at(Slot slot) const;
    /// Unknown if any of the slots is.
    Figure sum(const SlotSet& slots) const;
    /// Up to `count` slots with figures above zero, the greatest first.
    std::vector<Slot> heaviest(int count) const;
    /// In this metric's unit, with ≈ before an estimate.
    std::string format(Figure value) const;
    /// Cheap, so that a view can skip redrawing.
    bool sharesValuesWith(const SlotMetric& other) const { return m_values == other.m_values; }

private:
    Basis m_basis = Basis::Unavailable;
    Unit m_unit = Unit::Keys;
    std::shared_ptr<const std::vector<double>> m_values;
    std::string m_note = "Not measured yet.";
};

struct SlotData {
    SlotMetric keys;
    SlotMetric memory;
    SlotMetric traffic;
    SlotSet withHugeKeys; ///< where the key survey has seen one
    std::shared_ptr<const KeySample> sample = std::make_shared<KeySample>();
};

} // namespace slotscope
