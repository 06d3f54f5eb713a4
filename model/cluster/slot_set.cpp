#include "cluster/slot_set.h"

#include "cluster/text.h"
#include "cluster/units.h"

#include <algorithm>
#include <span>

namespace slotscope {
namespace {

std::string joinRanges(std::span<const SlotRange> ranges, std::string_view separator) {
    std::string text;
    for (const auto [first, last] : ranges) {
        text += text.empty() ? "" : separator;
        text += first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
    }
    return text;
}

} // namespace

std::optional<SlotRange> SlotRange::parse(std::string_view text) {
    const auto dash = text.find('-');
    const auto first = parseNumber<std::uint16_t>(trimmed(text.substr(0, dash)));
    const auto last =
        dash == std::string_view::npos ? first : parseNumber<std::uint16_t>(trimmed(text.substr(dash + 1)));
    if (!first || !last || *first > *last || *last >= kSlotCount) {
        return std::nullopt;
    }
    return SlotRange{*first, *last};
}

SlotSet SlotSet::of(const std::vector<Slot>& slots) {
    SlotSet set;
    for (const Slot slot : slots) {
        set.add(slot);
    }
    return set;
}

Result<SlotSet> SlotSet::parse(std::string_view text) {
    SlotSet set;
    while (!text.empty()) {
        const auto part = trimmed(takeUntil(text, ','));
        if (const auto range = SlotRange::parse(part)) {
            set.add(*range);
        } else if (!part.empty()) {
            return badInput(
                "\"{}\" is not a slot range: use slots from 0 to 16383, the lower first, as in 0-1999,3000.",
                printable(part));
        }
    }
    if (set.empty()) {
        return badInput("No slots were given: write them as in 0-1999,3000.");
    }
    return set;
}

void SlotSet::add(SlotRange range) {
    const auto begin = std::ranges::lower_bound(m_ranges, range.first - 1, {}, &SlotRange::last);
    auto end = begin;
    for (; end != m_ranges.end() && end->first <= range.last + 1; ++end) {
        range = {std::min(range.first, end->first), std::max(range.last, end->last)};
    }
    m_ranges.insert(m_ranges.erase(begin, end), range);
}

int SlotSet::size() const {
    int size = 0;
    for (const auto range : m_ranges) {
        size += range.size();
    }
    return size;
}

bool SlotSet::contains(Slot slot) const {
    const auto range = std::ranges::lower_bound(m_ranges, slot, {}, &SlotRange::last);
    return range != m_ranges.end() && range->first <= slot;
}

std::vector<Slot> SlotSet::list() const {
    std::vector<Slot> slots;
    slots.reserve(size());
    for (const auto [first, last] : m_ranges) {
        for (Slot slot = first; slot <= last; ++slot) {
            slots.push_back(slot);
        }
    }
    return slots;
}

std::string SlotSet::toString() const {
    return joinRanges(m_ranges, ",");
}

std::string SlotSet::brief() const {
    constexpr std::size_t shown = 3;
    if (m_ranges.size() <= shown + 1) {
        return joinRanges(m_ranges, ", ");
    }
    return fmt::format("{} and {}", joinRanges(std::span(m_ranges).first(shown), ", "),
                       counted(std::ssize(m_ranges) - static_cast<int>(shown), "more range"));
}

SlotSet SlotSet::operator|(const SlotSet& other) const {
    std::vector<SlotRange> both;
    std::ranges::merge(m_ranges, other.m_ranges, std::back_inserter(both), {}, &SlotRange::first,
                       &SlotRange::first);
    SlotSet set;
    for (const auto range : both) {
        set.add(range);
    }
    return set;
}

SlotSet SlotSet::operator&(const SlotSet& other) const {
    return *this - (*this - other);
}

SlotSet SlotSet::operator-(const SlotSet& other) const {
    SlotSet set;
    for (auto [first, last] : m_ranges) {
        auto cut = std::ranges::lower_bound(other.m_ranges, first, {}, &SlotRange::last);
        for (; cut != other.m_ranges.end() && cut->first <= last; ++cut) {
            if (cut->first > first) {
                set.m_ranges.push_back({first, cut->first - 1});
            }
            first = cut->last + 1;
        }
        if (first <= last) {
            set.m_ranges.push_back({first, last});
        }
    }
    return set;
}

} // namespace slotscope
