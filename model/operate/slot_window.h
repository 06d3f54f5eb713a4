#pragma once

#include "operate/key_carrier.h"

namespace slotscope {

/// The classic protocol, for several slots at a time between one source and one target.
class SlotWindow {
public:
    SlotWindow(Run& run, Route route, const KeySizes& sizes);

    /// Opens the slots, carries their keys over and closes them. Safe on slots that are open already.
    Result<> move(const std::vector<Slot>& slots);
    /// Hands over slots of which the source holds no key.
    Result<> close(const std::vector<Slot>& slots);
    /// After a node refused to go on: closes the slots that are wholly on one end, and returns those handed
    /// over.
    SlotSet tidy(const std::vector<Slot>& slots);

    const KeyCarrier& carrier() const { return m_carrier; }

private:
    Result<std::vector<int>> open(const std::vector<Slot>& slots);
    Result<> confirmStillOpen(const std::vector<Slot>& slots);

    Run& m_run;
    Route m_route;
    KeyCarrier m_carrier;
};

} // namespace slotscope
