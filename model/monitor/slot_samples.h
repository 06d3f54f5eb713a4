#pragma once

#include "monitor/key_walk.h"

namespace slotscope {

/// What the key survey has seen in each slot, on its last walk and on the one under way.
class SlotSamples {
public:
    void begin(const SlotSet& slots);
    void add(const SizedKey& key);
    void finish(const SlotSet& slots);
    /// Keeps this slot in the summary, as the user is looking at it. `sample` counts if it is the larger.
    void focus(Slot slot, SlotSample sample);

    /// The walk under way, once it has seen as much of the slot as the last one did.
    const SlotSample& of(Slot slot) const { return tallyOf(slot).sample; }
    KeySample summary(const SlotData& data) const;

private:
    struct Tally {
        SlotSample sample;
        double agedKeys = 0;
        double agedBytes = 0;
        double coldBytes = 0;
    };

    const Tally& tallyOf(Slot slot) const;

    std::vector<Tally> m_finished = std::vector<Tally>(kSlotCount);
    std::vector<Tally> m_current = std::vector<Tally>(kSlotCount);
    std::deque<Slot> m_focused;
};

} // namespace slotscope
