#include "sim/view.h"

#include <algorithm>

namespace slotscope::sim {

ServerIndex View::ownerOf(Slot slot) const {
    const auto owner =
        std::ranges::find_if(lines, [&](const Line& line) { return line.slots.contains(slot); });
    return owner == lines.end() ? kNobody : static_cast<ServerIndex>(owner - lines.begin());
}

void View::assign(const SlotSet& slots, ServerIndex owner) {
    if (slots.empty()) {
        return;
    }
    for (Line& line : lines) {
        const auto& ranges = line.slots.ranges();
        if (!ranges.empty() && ranges.front().first <= slots.ranges().back().last &&
            ranges.back().last >= slots.ranges().front().first) {
            line.slots = line.slots - slots;
        }
    }
    lines[owner].slots |= slots;
}

std::uint64_t View::shownEpoch(ServerIndex index) const {
    const Line& line = lines[index];
    return line.isPrimary() || !lines[line.primary].known ? line.epoch : lines[line.primary].epoch;
}

View::Summary View::summarise() const {
    int known = 0;
    int served = 0;
    int owners = 0;
    int reachable = 0;
    for (const Line& line : lines) {
        known += line.known ? 1 : 0;
        if (!line.slots.empty()) {
            served += line.standing == Standing::Failed ? 0 : line.slots.size();
            ++owners;
            reachable += line.standing == Standing::Fine ? 1 : 0;
        }
    }
    return {known, served == kSlotCount && 2 * reachable > owners};
}

} // namespace slotscope::sim
