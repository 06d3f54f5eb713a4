#include "operate/atomic_move.h"

#include "monitor/atomic_jobs.h"

namespace slotscope {
namespace {

// The source answers nothing while it forks, and the target while it loads a huge key.
constexpr Duration kJobTimeout = 30s;
constexpr int kMostRetries = 3;

} // namespace

AtomicMove::AtomicMove(Run& run, const ClusterState& state, const Node& source, const Node& target)
    : m_run(run), m_source(source), m_target(target), m_guard(run, target),
      m_product(state.statusOf(source.id).info()->version().product),
      m_driver(m_product == Product::Valkey ? source : target) {}

Result<SlotSet> AtomicMove::runningSlots() {
    return m_run.courier.ask({m_driver, {listJobsCommand(m_product)}, 0, kJobTimeout})
        .map([&](const Replies& replies) {
            const auto jobs = readJobs(replies.front());
            const auto job = std::ranges::find_if(jobs, [&](const AtomicJob& j) {
                return j.state == AtomicJob::State::Running && j.target == m_target.id;
            });
            return job == jobs.end() ? SlotSet() : job->slots;
        });
}

Result<> AtomicMove::start(const SlotSet& slots, double bytes) {
    // Redis completes a job even past maxmemory, and then evicts.
    auto room = m_run.courier.ask({m_target, {{"INFO"}}}).and_then([&](const Replies& replies) {
        return m_guard.check(Info(replies.front().text), bytes);
    });
    if (!room) {
        return room;
    }
    const bool valkey = m_product == Product::Valkey;
    Command command =
        valkey ? Command{"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE"} : Command{"CLUSTER", "MIGRATION", "IMPORT"};
    for (const auto [first, last] : slots.ranges()) {
        command.insert(command.end(), {std::to_string(first), std::to_string(last)});
    }
    if (valkey) {
        command.insert(command.end(), {"NODE", m_target.id});
    }
    return withoutErrors(m_run.courier.ask({m_driver, {command}, 0, kJobTimeout}), m_driver,
                         "the atomic migration")
        .map([](const Replies&) {});
}

Result<AtomicMove::Sighting> AtomicMove::sight(const SlotSet& slots) {
    auto jobs = withoutErrors(m_run.courier.ask({m_driver, {listJobsCommand(m_product)}, 0, kJobTimeout}),
                              m_driver, "to list its migrations");
    // After the job, so that a job which has succeeded is always seen to have arrived.
    auto target = jobs.and_then([&](const Replies&) {
        return m_run.courier.ask({m_target, {{"CLUSTER", "NODES"}, {"INFO"}}, 0, kJobTimeout});
    });
    const auto view =
        target.and_then([&](const Replies& replies) { return readView(replies.front(), m_target.address); });
    if (!view) {
        return passOn(view);
    }
    Sighting sighting{.arrived = (slots - view->find(view->self)->slots).empty(),
                      .target = std::make_shared<Info>(std::move(target->back().text))};
    const auto listed = readJobs(jobs->front());
    if (const auto job = std::ranges::find(listed, slots, &AtomicJob::slots); job != listed.end()) {
        sighting.job = *job;
    }
    return sighting;
}

void AtomicMove::cancel(const AtomicJob& job) {
    const Command command = m_product == Product::Valkey
                                ? Command{"CLUSTER", "CANCELSLOTMIGRATIONS"}
                                : Command{"CLUSTER", "MIGRATION", "CANCEL", "ID", job.id};
    // Whether it worked shows in the next sighting.
    std::ignore = m_run.courier.ask({m_driver, {command}, 0, kJobTimeout});
}

Result<bool> AtomicMove::follow(const SlotSet& slots, const std::function<void(double)>& onBytes) {
    const TimePoint start = m_run.courier.now();
    Figure memoryBefore;
    std::string failure;
    while (true) {
        const auto seen = sight(slots);
        if (!seen) {
            return passOn(seen);
        }
        if (const auto safe = m_guard.check(*seen->target); !safe && failure.empty()) {
            failure = safe.error().message.substr(0, safe.error().message.size() - 1);
        }
        // A drained Valkey source forgets its jobs, so only the slot map can say that one has succeeded.
        const bool running = seen->job && seen->job->state == AtomicJob::State::Running;
        if (!running && seen->arrived && m_guard.sawEvictions()) {
            return refuse("{}.", failure);
        }
        if (!running && (seen->arrived || (m_run.controls.cancel && failure.empty()))) {
            return seen->arrived;
        }
        if (!running) {
            const std::string cause = !failure.empty()           ? failure
                                      : !seen->job               ? "it is no longer listed"
                                      : seen->job->error.empty() ? "it was cancelled"
                                                                 : seen->job->error;
            return refuse(
                "The atomic migration from {} to {} did not finish ({}); the keys are still on the source.",
                m_source.name(), m_target.name(), cause);
        }
        failure = seen->job->retries >= kMostRetries ? seen->job->error : failure;
        if (!seen->arrived && (m_run.controls.cancel || !failure.empty())) {
            cancel(*seen->job);
        }
        const double memory = seen->target->usedMemory().value_or(0);
        memoryBefore = memoryBefore.value_or(memory);
        onBytes(std::max(0.0, memory - *memoryBefore));
        m_run.courier.pause(std::clamp<Duration>((m_run.courier.now() - start) / 10, 3ms, 200ms));
    }
}

} // namespace slotscope
