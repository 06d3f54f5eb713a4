#include "operate/mover.h"

#include "operate/agreement.h"
#include "operate/set_slots.h"
#include "operate/slot_window.h"
#include "plan/move_cost.h"
#include "plan/move_method.h"

#include <spdlog/spdlog.h>

namespace slotscope {
namespace {

constexpr int kMostAttempts = 4;
// An empty slot takes about as long to move as this much data.
constexpr double kBytesPerSlot = 1000;
// Each atomic job forks the source and pauses its writes, so jobs are large; but a pause waits for one to
// end.
constexpr double kBytesPerJob = 2048 * kMiB;

/// The first of `slots` that together stay within `limit`, and at least one.
template <class Cost>
SlotSet leading(const SlotSet& slots, int mostSlots, double limit, Cost cost) {
    SlotSet taken;
    for (const auto [first, last] : slots.ranges()) {
        for (Slot slot = first; slot <= last; ++slot) {
            limit -= cost(slot);
            if ((limit < 0 && !taken.empty()) || mostSlots-- == 0) {
                return taken;
            }
            taken.add(slot);
        }
    }
    return taken;
}

std::vector<NodeRef> endsOf(const MoveStep& step, const ClusterState& state) {
    const MoveStanding standing = standingOf(step, *state.topology);
    return standing.source != nullptr && standing.target != nullptr
               ? std::vector<NodeRef>{*standing.source, *standing.target}
               : std::vector<NodeRef>();
}

bool anEndIsDown(const MoveStep& step, const ClusterState& state) {
    return std::ranges::any_of(endsOf(step, state), [&](const NodeRef& end) {
        const NodeStatus& status = state.statusOf(end.id);
        return status.info() == nullptr || status.figure("loading") == 1 ||
               state.topology->find(end.id)->failed;
    });
}

/// Without persistence a node comes back empty, and with it, as it was a while ago. Going on would hide that.
Result<> notRestarted(const Node& node, const ClusterState& before, const ClusterState& now) {
    const Info* was = before.statusOf(node.id).info();
    const Info& is = *now.statusOf(node.id).info();
    if (was == nullptr || was->field("run_id") == is.field("run_id")) {
        return {};
    }
    return refuse("{} restarted during the move, and may have lost keys: it holds {}, and held {} when the "
                  "move began. Check its data first.",
                  node.name(), formatCount(is.keys()), formatCount(was->keys()));
}

} // namespace

Mover::Mover(Run& run, const Plan& plan, const Preflight& preflight) : m_run(run), m_preflight(preflight) {
    double work = 0;
    for (const MoveStep& step : plan.stepsOf<MoveStep>()) {
        const SlotSet remaining = standingOf(step, *preflight.state.topology).remaining;
        run.progress.slotsInPlan += step.slots.size();
        run.progress.moved |= step.slots - remaining;
        work += bytesIn(remaining) + kBytesPerSlot * remaining.size();
    }
    run.expect(work);
}

double Mover::keysIn(Slot slot) const {
    return m_preflight.state.slots.keys.at(slot).value_or(0);
}

double Mover::bytesIn(Slot slot) const {
    const Node* owner = m_preflight.state.topology->ownerOf(slot);
    const Figure sized = m_preflight.sizes.bytesIn(slot);
    return sized || owner == nullptr ? sized.value_or(0)
                                     : bytesInSlots(m_preflight.state, *owner, {slot, slot}).value_or(0);
}

double Mover::bytesIn(const SlotSet& slots) const {
    double bytes = 0;
    for (const Slot slot : slots.list()) {
        bytes += bytesIn(slot);
    }
    return bytes;
}

void Mover::begin(const SlotSet& slots, const Node& target) {
    m_run.progress.moving = slots;
    m_run.beginWork(bytesIn(slots) + kBytesPerSlot * slots.size(), "Moving slots to " + target.name());
}

void Mover::arrive(const SlotSet& slots) {
    m_run.progress.moved |= slots;
    m_run.progress.moving = {};
    m_run.endWork(bytesIn(slots) + kBytesPerSlot * slots.size());
}

Result<> Mover::apply(const MoveStep& step) {
    for (int attempts = 1;; ++attempts) {
        auto result = attempt(step);
        if (result || attempts == kMostAttempts || !mayRetry(step, result.error())) {
            return result;
        }
        spdlog::warn("Resuming after: {}", result.error().message);
    }
}

Result<> Mover::attempt(const MoveStep& step) {
    // Several sources may follow each other into one target, whose epoch alone rises meanwhile.
    if (!m_state || !step.target.includes(m_target)) {
        m_state.reset();
        auto settled = awaitSafeEpochs(m_run);
        if (!settled) {
            return passOn(settled);
        }
        m_state = std::move(*settled);
    }
    MoveStanding standing = standingOf(step, *m_state->topology);
    if (!standing.strayed.empty()) {
        return refuse("Something else has moved {} meanwhile.", standing.strayed.brief());
    }
    arrive(step.slots - standing.remaining - m_run.progress.moved);
    if (!standing.pending()) {
        return {};
    }
    m_target = standing.target->id;
    for (const Node* end : {standing.source, standing.target}) {
        if (m_state->statusOf(end->id).info() == nullptr) {
            return fail(Error::Kind::Unreachable, "{}", m_state->statusOf(end->id).problem);
        }
        if (auto same = notRestarted(*end, m_preflight.state, *m_state); !same) {
            return same;
        }
    }
    const MoveMethod method = chooseMethod(m_preflight.state, *standing.source, *standing.target,
                                           m_preflight.evidence, m_run.options);
    if (m_state->statusOf(standing.source->id).info()->version().hasAtomicMigration()) {
        AtomicMove job(m_run, *m_state, *standing.source, *standing.target);
        const auto orphaned = job.runningSlots();
        if (orphaned && !orphaned->empty() && (*orphaned - step.slots).empty()) {
            if (auto followed = followAtomic(job, *standing.target, *orphaned); !followed) {
                return followed;
            }
        }
    }
    const SlotSet left = standing.remaining - m_run.progress.moved;
    const SlotSet classic = classicSlots(standing, method) & left;
    return moveClassic(standing, classic).and_then([&] { return moveAtomic(standing, left - classic); });
}

bool Mover::mayRetry(const MoveStep& step, const Error& error) {
    if (!m_state || m_run.objection) {
        return false;
    }
    const ClusterState before = *std::exchange(m_state, std::nullopt);
    // A refusal lasts, unless it says otherwise or the ends have changed meanwhile.
    const bool passing =
        std::ranges::any_of(std::array{"CLUSTERDOWN", "NOREPLICAS", "READONLY", "LOADING"},
                            [&](const char* code) { return error.message.find(code) != std::string::npos; });
    const auto now = m_run.inspector.look();
    const bool changed = now && (endsOf(step, *now) != endsOf(step, before) || anEndIsDown(step, *now));
    // An orphaned job may have delivered slots between the look and the command for them.
    const bool overtaken = now && !(step.slots - standingOf(step, *now->topology).remaining -
                                    m_run.progress.moved - m_run.progress.moving)
                                       .empty();
    if (error.kind != Error::Kind::Unreachable && !changed && !passing && !overtaken) {
        return false;
    }
    m_run.report("Waiting for the shards to recover");
    const auto recovering = [&](const ClusterState& state) {
        return anEndIsDown(step, state) && !m_run.controls.cancel ? "down" : "";
    };
    // Long enough for an election at the default node timeout, where there is a replica to elect.
    const bool replicated = !step.source.replicas.empty() || !step.target.replicas.empty();
    if (!m_run.waitFor(recovering, replicated ? 40s : 8s, {}) || m_run.controls.cancel) {
        return false;
    }
    m_run.courier.pause(passing ? 2s : 0s);
    return true;
}

Result<> Mover::moveClassic(const MoveStanding& standing, const SlotSet& slots) {
    const Route route = Route::between(*m_state, *standing.source, *standing.target);
    SlotWindow window(m_run, route, m_preflight.sizes);
    auto closed = correctOwner(m_run, *m_state, *standing.target, *standing.source).and_then([&] {
        return window.close(standing.unclosed.list());
    });
    if (!closed) {
        return closed;
    }
    // What an earlier run left open comes first, and is finished even if this one is cancelled.
    for (SlotSet left = slots; !left.empty() && (!(left & standing.open).empty() || m_run.mayContinue());) {
        const SlotSet open = left & standing.open;
        const SlotSet next = leading(
            open.empty() ? left : open, kMaxWindowSlots, toSeconds(windowWork(route.roundTrip)),
            [&](Slot slot) { return toSeconds(window.carrier().openTimeFor(keysIn(slot), bytesIn(slot))); });
        begin(next, *standing.target);
        if (auto moved = window.move(next.list()); !moved) {
            if (moved.error().kind != Error::Kind::Unreachable) {
                arrive(window.tidy(next.list()));
            }
            return moved;
        }
        arrive(next);
        left = left - next;
    }
    return {};
}

Result<> Mover::moveAtomic(const MoveStanding& standing, const SlotSet& slots) {
    // A fork stalls its node for about 10 ms a gigabyte, which should stay a small part of a slow move.
    const double secondsPerJob =
        std::max(1.0, m_state->statusOf(standing.source->id).figure("used_memory_rss").value_or(0) / 1e9);
    AtomicMove jobs(m_run, *m_state, *standing.source, *standing.target);
    for (SlotSet left = slots; !left.empty() && m_run.mayContinue(); left = left - m_run.progress.moved) {
        const double rate = m_run.controls.maxBytesPerSecond;
        const SlotSet next =
            leading(left, kSlotCount, rate > 0 ? std::min(kBytesPerJob, rate * secondsPerJob) : kBytesPerJob,
                    [this](Slot slot) { return bytesIn(slot); });
        // A job runs at the servers' own speed, so a limit can only space the jobs out.
        payForBytes(m_run, bytesIn(next), m_run.courier.now());
        if (!m_run.mayContinue()) {
            break;
        }
        auto moved = jobs.start(next, bytesIn(next)).and_then([&] {
            return followAtomic(jobs, *standing.target, next);
        });
        if (!moved) {
            return moved;
        }
    }
    return {};
}

Result<> Mover::followAtomic(AtomicMove& job, const Node& target, const SlotSet& slots) {
    begin(slots, target);
    double reported = 0;
    const auto onBytes = [&](double bytes) { m_run.carried(bytes - std::exchange(reported, bytes)); };
    return job.follow(slots, onBytes).map([&](bool arrived) {
        m_run.progress.keysMoved +=
            arrived ? static_cast<std::int64_t>(m_preflight.state.slots.keys.sum(slots).value_or(0)) : 0;
        arrive(arrived ? slots : SlotSet());
    });
}

} // namespace slotscope
