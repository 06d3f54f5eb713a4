#pragma once

#include "operate/key_carrier.h"

namespace slotscope {

/// The classic protocol, for several slots at a time between one source and one target.
class SlotWindow {
public:
    SlotWindow(Run& run, NodeRef source, NodeRef target);

    /// Opens the slots, carries their keys over and closes them. Safe on slots that are open already.
    Result<> move(const std::vector<Slot>& slots);
    /// Hands over slots of which the source holds no key.
    Result<> close(const std::vector<Slot>& slots);

private:
    Result<std::vector<int>> open(const std::vector<Slot>& slots);
    Result<> confirmStillOpen(const std::vector<Slot>& slots);

    Run& m_run;
    NodeRef m_source;
    NodeRef m_target;
    KeyCarrier m_carrier;
};

} // namespace slotscope
