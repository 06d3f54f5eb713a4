#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Tells the moves that this program makes from anyone else's.
class OwnMoves {
public:
    void begin(const Plan& plan, const ClusterState& state);
    void end(TimePoint time) { m_ended = time; }

    bool running() const { return !m_ended; }
    bool explains(const MoveActivity& move) const;

private:
    SlotSet m_slots;
    std::optional<TimePoint> m_ended = TimePoint();
};

/// Something about the slots that the user should know of, whatever they are looking at.
struct Attention {
    enum class Kind { ForeignMove, UnfinishedPlan, BrokenSlots };
    Kind kind = Kind::ForeignMove;
    std::string text;
};

/// The most pressing first. `unfinished` is the journal's latest plan that stopped short, or null.
std::vector<Attention> attentionFor(const ClusterState& state, const OwnMoves& own, const Plan* unfinished);

} // namespace slotscope
