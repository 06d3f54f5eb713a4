#pragma once

#include "operate/atomic_move.h"
#include "operate/preflight.h"
#include "plan/standing.h"

namespace slotscope {

/// Applies a plan's move steps, one at a time, picking each up from wherever the cluster says that it stands.
class Mover {
public:
    Mover(Run& run, const Plan& plan, const Preflight& preflight);

    /// Returns early, without an error, if the run is cancelled.
    Result<> apply(const MoveStep& step);

private:
    Result<> attempt(const MoveStep& step);
    bool mayRetry(const MoveStep& step, const Error& error);
    Result<> moveClassic(const MoveStanding& standing, const SlotSet& slots);
    Result<> moveAtomic(const MoveStanding& standing, const SlotSet& slots);
    Result<> followAtomic(AtomicMove& job, const Node& target, const SlotSet& slots);

    double keysIn(Slot slot) const;
    double bytesIn(Slot slot) const;
    double bytesIn(const SlotSet& slots) const;
    void begin(const SlotSet& slots, const Node& target);
    void arrive(const SlotSet& slots);

    Run& m_run;
    const Preflight& m_preflight;
    std::optional<ClusterState> m_state; ///< since the last change of target
    NodeId m_target;
};

} // namespace slotscope
