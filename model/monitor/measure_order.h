#pragma once

#include "cluster/slot_set.h"

namespace slotscope {

/// Which slot figures to read now. Key counts always are, and memory where the servers report it.
struct MeasureOrder {
    /// How many keys to size for an estimate of memory.
    enum class Survey {
        None,
        Rough,
        Full,
        Diagnostic, ///< for hash tags, big keys and idle times too, within a few seconds
    };

    SlotSet slots = SlotSet::all();
    Survey survey = Survey::None;
    bool traffic = false; ///< takes a second, where the servers count it
};

} // namespace slotscope
