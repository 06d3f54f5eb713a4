#include "app/session/demo_past.h"

namespace slotscope {

void liveThroughPast(Monitor& monitor, LoopClock& clock, std::size_t nodes) {
    // Slot figures cost far more than polls, so the past has only a few readings of them, and no key survey.
    constexpr Duration present = 5s;
    const int readings = nodes <= 64 ? 10 : 1;
    // A poll of a thousand nodes takes as long as the whole past of six.
    const Duration interval = monitor.interval();
    monitor.setInterval(
        std::clamp<Duration>(static_cast<int>(nodes / 24) * 1s, interval, std::max<Duration>(interval, 18s)));
    monitor.setSurveyPaused(true);
    for (int reading = 0; reading < readings; ++reading) {
        monitor.setSlotsMeasured(readings > 1);
        monitor.refresh();
        clock.skip(900ms);
        monitor.setSlotsMeasured(false);
        clock.skip((kDemoPast - present) / readings - 900ms);
    }
    monitor.setInterval(interval);
    monitor.setSurveyPaused(false);
    monitor.setSlotsMeasured(true);
    monitor.refresh();
    clock.skip(present + 200ms);
}

} // namespace slotscope
