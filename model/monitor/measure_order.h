#pragma once

#include "cluster/slot_set.h"

namespace slotscope {

/// Which slot figures to read now. Key counts always are.
struct MeasureOrder {
    SlotSet slots = SlotSet::all();
    bool traffic = false; ///< takes a second, where the servers count it
};

} // namespace slotscope
