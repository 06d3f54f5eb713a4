#pragma once

#include "operate/preflight.h"

namespace slotscope {

/// Applies a plan's move steps, one at a time.
class Mover {
public:
    Mover(Run& run, const Plan& plan, const Preflight& preflight);

    /// Returns early, without an error, if the run is cancelled.
    Result<> apply(const MoveStep& step);

private:
    void advance(const SlotSet& arrived);

    Run& m_run;
    const Preflight& m_preflight;
    double m_work = 0;
    double m_workDone = 0;
    TimePoint m_started;
};

} // namespace slotscope
