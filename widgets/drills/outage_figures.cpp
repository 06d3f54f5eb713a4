#include "widgets/drills/outage_figures.h"

namespace slotscope {

SlotSet slotsDown(const std::vector<Outage>& outages) {
    SlotSet slots;
    for (const Outage& outage : outages) {
        if (!outage.to) {
            slots |= outage.slots;
        }
    }
    return slots;
}

Duration timeDown(const std::vector<Outage>& outages, TimePoint now) {
    Duration total{};
    TimePoint countedUpTo;
    for (const Outage& outage : outages) {
        const TimePoint start = std::max(outage.from, countedUpTo);
        countedUpTo = std::max(start, outage.to.value_or(now));
        total += countedUpTo - start;
    }
    return total;
}

} // namespace slotscope
