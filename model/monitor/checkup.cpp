#include "monitor/checkup.h"

#include "monitor/measure.h"
#include "monitor/move_watcher.h"

namespace slotscope {

Result<ClusterState> gatherCheckup(Courier& courier, Inspector& inspector) {
    constexpr Duration shortestRateSpan = 1s;
    auto before = inspector.look({.rates = true});
    if (!before) {
        return before;
    }
    SlotData slots =
        measureSlots(courier, *before, {.survey = MeasureOrder::Survey::Diagnostic, .traffic = true});
    courier.pause(std::max(Duration::zero(), before->time + shortestRateSpan - courier.now()));
    return inspector.look({.rates = true, .jobs = true, .retryDown = false, .slowLog = true})
        .map([&](ClusterState after) {
            after.slots = std::move(slots);
            after.move = MoveWatcher().follow(*before, after);
            // A view that differs just once is gossip on its way.
            std::erase_if(after.dissent, [&](const Dissent& dissent) {
                return std::ranges::count(before->dissent, dissent.node, &Dissent::node) == 0;
            });
            return after;
        });
}

} // namespace slotscope
