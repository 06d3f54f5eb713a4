#include "operate/mover.h"

#include "operate/agreement.h"
#include "operate/slot_window.h"
#include "plan/standing.h"

namespace slotscope {

Mover::Mover(Run& run, const Plan& plan, const Preflight& preflight)
    : m_run(run), m_preflight(preflight), m_started(run.courier.now()) {
    for (const MoveStep& step : plan.stepsOf<MoveStep>()) {
        const SlotSet remaining = standingOf(step, *preflight.state.topology).remaining;
        run.progress.slotsInPlan += step.slots.size();
        run.progress.moved |= step.slots - remaining;
        m_work += remaining.size() + preflight.state.slots.keys.sum(remaining).value_or(0);
    }
}

void Mover::advance(const SlotSet& arrived) {
    m_workDone += arrived.size() + m_preflight.state.slots.keys.sum(arrived).value_or(0);
    Progress& progress = m_run.progress;
    progress.moved |= arrived;
    progress.moving = {};
    progress.fraction = std::min(1.0, m_workDone / m_work);
    progress.timeLeft = fromSeconds(toSeconds(m_run.courier.now() - m_started) * (1 / progress.fraction - 1));
}

Result<> Mover::apply(const MoveStep& step) {
    const auto state = awaitSafeEpochs(m_run);
    if (!state) {
        return passOn(state);
    }
    const MoveStanding standing = standingOf(step, *state->topology);
    if (!standing.pending()) {
        return {};
    }
    SlotWindow window(m_run, *standing.source, *standing.target);
    if (auto closed = window.close(standing.unclosed.list()); !closed) {
        return closed;
    }
    std::vector<Slot> slots = standing.remaining.list();
    while (!slots.empty() && m_run.mayContinue()) {
        const auto end = slots.begin() + std::min<std::ptrdiff_t>(32, std::ssize(slots));
        const std::vector<Slot> next(slots.begin(), end);
        slots.erase(slots.begin(), end);
        m_run.progress.moving = SlotSet::of(next);
        m_run.report("Moving slots to " + standing.target->name());
        if (auto moved = window.move(next); !moved) {
            return moved;
        }
        advance(SlotSet::of(next));
    }
    return {};
}

} // namespace slotscope
