#pragma once

#include "link/clock.h"

#include <QTimer>

namespace slotscope {

/// Real time, with timers run by the Qt event loop of the thread that made it.
class LoopClock : public Clock {
public:
    /// Starts `behind` the real time, for skip() to make up: that is how a demo comes to have a past.
    explicit LoopClock(Duration behind = {});

    TimePoint now() const override;
    /// Lets `duration` pass at once, running each timer at its own time.
    void skip(Duration duration);

private:
    void nextDueChanged() override;
    void runDue();

    Duration m_offset; ///< from the steady clock to this one
    std::optional<TimePoint> m_frozen;
    QTimer m_wake;
};

} // namespace slotscope
