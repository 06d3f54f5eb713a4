#pragma once

#include "cluster/result.h"
#include "cluster/slot.h"

#include <vector>

namespace slotscope {

/// Both ends included.
struct SlotRange {
    Slot first = 0;
    Slot last = 0;

    /// "5" or "5-9".
    static std::optional<SlotRange> parse(std::string_view text);
    int size() const { return last - first + 1; }
    bool operator==(const SlotRange&) const = default;
};

/// A set of slots, held as sorted ranges that do not touch.
class SlotSet {
public:
    SlotSet() = default;
    SlotSet(Slot first, Slot last) : m_ranges{{first, last}} {}

    static SlotSet all() { return {0, kSlotCount - 1}; }
    static SlotSet of(const std::vector<Slot>& slots);
    /// As a user types it: "0-1999, 3000".
    static Result<SlotSet> parse(std::string_view text);

    /// Cheapest in ascending order.
    void add(SlotRange range);
    void add(Slot slot) { add({slot, slot}); }

    bool empty() const { return m_ranges.empty(); }
    int size() const;
    bool contains(Slot slot) const;
    const std::vector<SlotRange>& ranges() const { return m_ranges; }
    std::vector<Slot> list() const;

    std::string toString() const;
    /// For a sentence: the first few ranges, and how many more there are.
    std::string brief() const;

    SlotSet operator|(const SlotSet& other) const;
    SlotSet operator&(const SlotSet& other) const;
    SlotSet operator-(const SlotSet& other) const;
    SlotSet& operator|=(const SlotSet& other) { return *this = *this | other; }
    bool operator==(const SlotSet&) const = default;

private:
    std::vector<SlotRange> m_ranges;
};

} // namespace slotscope
