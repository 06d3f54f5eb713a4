#pragma once

#include "cluster/slot_set.h"
#include "cluster/units.h"
#include "plan/check.h"

#include <atomic>
#include <functional>

namespace slotscope {

/// Set from any thread. An operation heeds them at the next point where no slot is open.
struct Controls {
    std::atomic<bool> cancel = false;
    std::atomic<bool> pause = false;
    std::atomic<double> maxBytesPerSecond = 0; ///< heeded at once; zero is no limit
};

struct Progress {
    int step = 0;         ///< an index into the plan's steps
    std::string activity; ///< what is happening now, in a few words
    double fraction = 0;  ///< of the whole run, 0 to 1
    SlotSet moved;        ///< the plan's slots that are on their targets
    SlotSet moving;       ///< those under way
    int slotsInPlan = 0;
    std::int64_t keysMoved = 0;
    Figure bytesPerSecond;
    std::optional<Duration> timeLeft; ///< an estimate
    bool paused = false;
};

using ProgressHandler = std::function<void(const Progress&)>;

struct Outcome {
    enum class Kind {
        Done,      ///< and verified
        Cancelled, ///< with no slot open
        Refused,   ///< by a check, before anything changed
        Failed,
    };
    Kind kind = Kind::Failed;
    std::string message;               ///< what happened, what it leaves behind, and what to do next
    Checks checks;                     ///< as they stood just before the run, and any that stopped it midway
    std::vector<std::string> verified; ///< what was confirmed afterwards, a sentence each
    Duration elapsed{};
};

} // namespace slotscope
