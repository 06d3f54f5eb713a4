#include "monitor/measure.h"

#include "monitor/slot_meter.h"

namespace slotscope {

namespace {

constexpr Duration kDiagnosticPatience = 6s;

} // namespace

SlotData measureSlots(Courier& courier, const ClusterState& state, const MeasureOrder& order) {
    Done onSettled;
    Timer deadline;
    std::optional<SlotMeter> meter;
    const auto settled = [&] {
        deadline = {};
        onSettled();
    };
    const auto settle = [&](const std::function<void()>& start) {
        courier.await([&](LinkPool& links, const Done& done) {
            onSettled = done;
            if (!meter) {
                meter.emplace(links, settled);
            }
            start();
            if (!meter->busy() && !meter->survey().busy()) {
                settled();
            }
        });
    };
    const auto sweep = [&] {
        meter->expire();
        meter->sweepDue(state, order.slots);
    };
    settle(sweep);
    const TimePoint swept = courier.now();
    ClusterState counted = state;
    counted.slots = meter->data(state);
    const bool diagnostic = order.survey == MeasureOrder::Survey::Diagnostic;
    if (order.survey != MeasureOrder::Survey::None) {
        SurveyPace pace{.diagnostic = diagnostic, .bounded = diagnostic, .hurried = diagnostic};
        // A rough survey is a slice or two.
        pace.keyBudget = order.survey == MeasureOrder::Survey::Rough
                             ? static_cast<std::int64_t>(pace.keysPerSlice)
                             : pace.keyBudget;
        settle([&] {
            meter->survey().walkDue(counted, order.slots, pace);
            if (diagnostic) {
                deadline = courier.network().loop.clock().after(kDiagnosticPatience, [&] {
                    meter->survey().stop();
                    settled();
                });
            }
        });
    }
    if (order.traffic && meter->countsTraffic()) {
        courier.pause(std::max(Duration::zero(), swept + 1s - courier.now()));
        settle(sweep);
    }
    return meter->data(state);
}

Result<std::map<Slot, std::int64_t>> countKeys(Courier& courier, const ClusterState& state, const Node& node,
                                               const SlotSet& slots) {
    const Info* info = state.statusOf(node.id).info();
    Result<std::map<Slot, std::int64_t>> counts;
    courier.await([&](LinkPool& links, const Done& done) {
        sweepSlots(links, {node, slots, false, info != nullptr ? info->databases() : std::vector<int>()},
                   [&counts, done](const Result<std::vector<SlotReading>>& readings) {
                       counts = readings.map([](const std::vector<SlotReading>& all) {
                           std::map<Slot, std::int64_t> held;
                           for (const SlotReading& reading : all) {
                               if (reading.keys > 0) {
                                   held[reading.slot] = static_cast<std::int64_t>(reading.keys);
                               }
                           }
                           return held;
                       });
                       done();
                   });
    });
    return counts;
}

} // namespace slotscope
