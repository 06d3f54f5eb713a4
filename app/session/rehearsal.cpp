#include "app/session/rehearsal.h"

#include "diagnose/subjects.h"
#include "monitor/inspector.h"
#include "operate/apply.h"
#include "sim/simulator.h"
#include "sim/twin.h"

namespace slotscope {
namespace {

Duration typicalRoundTrip(const ClusterState& state) {
    std::vector<Duration> trips;
    for (const NodeStatus& status : state.statuses) {
        if (status.up()) {
            trips.push_back(status.quickestRoundTrip);
        }
    }
    std::ranges::sort(trips);
    return trips.empty() ? Duration::zero() : trips[trips.size() / 2];
}

Exhibit peakExhibit(const ClusterState& before, const ClusterState& after,
                    const std::map<NodeId, std::int64_t>& peaks) {
    Exhibit exhibit{"Memory in the rehearsal",
                    {"Node", "Role after", "Before", "Peak", "After", "maxmemory"},
                    "Peak against maxmemory",
                    {},
                    "Simulated, without stalls from big keys. A real node also needs its buffers, and room "
                    "for a fork during an atomic "
                    "move or a resync."};
    for (const Node* node : answeringNodes(after)) {
        const Info& info = *after.statusOf(node->id).info();
        const Figure peak =
            peaks.contains(node->id) ? Figure(static_cast<double>(peaks.at(node->id))) : std::nullopt;
        exhibit.rows.push_back({{cell::words(node->name()), cell::words(placeOf(after, *node)),
                                 cell::bytes(before.statusOf(node->id).figure("used_memory")),
                                 cell::about(cell::bytes(peak)), cell::about(cell::bytes(info.usedMemory())),
                                 info.maxMemory() ? cell::bytes(info.maxMemory()) : cell::words("none")},
                                ratio(peak, info.maxMemory()),
                                node->id});
    }
    std::ranges::stable_sort(exhibit.rows, std::greater(),
                             [](const Exhibit::Row& row) { return row.cells[3].value; });
    return ranked(exhibit);
}

std::string summaryOf(const Rehearsal& rehearsal, const Simulator& twin, const ClusterState& original,
                      const Plan& plan) {
    const Outcome& outcome = rehearsal.outcome;
    std::string summary;
    switch (outcome.kind) {
    case Outcome::Kind::Done:
        summary = fmt::format("On a twin, the plan finished and was verified in ≈ {}.",
                              formatDuration(outcome.elapsed));
        break;
    case Outcome::Kind::Cancelled:
        return "The rehearsal was cancelled.";
    case Outcome::Kind::Refused:
        return "On a twin, the plan was refused. " + outcome.message;
    case Outcome::Kind::Failed:
        summary = fmt::format("On a twin, the plan failed after ≈ {}. {}", formatDuration(outcome.elapsed),
                              outcome.message);
        break;
    }
    if (twin.lostKeys() > 0 || twin.lostWrites() > 0) {
        summary += fmt::format(" It lost {} and {}.", counted(twin.lostKeys(), "key"),
                               counted(twin.lostWrites(), "write"));
    }
    if (const SlotSet huge = original.slots.withHugeKeys & plan.slots(); !huge.empty()) {
        summary += fmt::format(
            " A twin's keys are of even size, so it does not show the stall from the big keys in {} ({}).",
            counted(huge.size(), "slot"), huge.brief());
    }
    if (!original.slots.memory.available()) {
        summary += " The sizes of the slots are unknown, so its time and memory say little.";
    }
    return summary;
}

} // namespace

Result<Rehearsal> rehearsePlan(const ClusterState& state, const Plan& plan, const ApplyOptions& options,
                               const Controls& controls, const ProgressHandler& onProgress) {
    std::vector<NodeRef> newcomers;
    for (const JoinStep& join : plan.stepsOf<JoinStep>()) {
        if (state.topology->find(join.node.id) == nullptr) {
            newcomers.push_back(join.node);
        }
    }
    return twinOf(state, 0, newcomers).map([&](Scenario scenario) {
        VirtualLoop loop;
        Simulator twin(loop.clock(), std::move(scenario));
        if (const Duration roundTrip = typicalRoundTrip(state); roundTrip > Duration::zero()) {
            twin.setLatency(roundTrip);
        }
        const Network network{loop,
                              twin,
                              twin.addresses(),
                              {},
                              {Origin::Kind::Simulated, state.origin.name, true, state.origin.labels}};
        Rehearsal rehearsal{applyPlan(network, plan, options, controls, onProgress, "rehearsal")};
        Courier courier(network, Access::ReadOnly);
        if (auto after = Inspector(courier).look()) {
            after->shards = groupShards(*after->topology, &state);
            rehearsal.memory = peakExhibit(state, *after, twin.peakMemory());
            rehearsal.after = std::make_shared<ClusterState>(std::move(*after));
        }
        rehearsal.summary = summaryOf(rehearsal, twin, state, plan);
        return rehearsal;
    });
}

} // namespace slotscope
