#pragma once

#include "sim/noise.h"
#include "sim/scenario.h"

namespace slotscope::sim {

/// Numbers of commands, or commands a second.
struct Work {
    double reads = 0;
    double writes = 0;

    double total() const { return reads + writes; }
    Work operator+(Work other) const { return {reads + other.reads, writes + other.writes}; }
    Work operator-(Work other) const { return {reads - other.reads, writes - other.writes}; }
    Work operator*(double factor) const { return {reads * factor, writes * factor}; }
};

struct Cost {
    double microseconds = 0;
    double bytesIn = 0;
    double bytesOut = 0;
};

/// What the cluster's clients ask of it over time. Totals have a closed form, so no span of time costs more
/// to simulate than another.
class Workload {
public:
    /// It has been running for `age` at `now`.
    Workload(Scenario::Traffic traffic, Noise noise, TimePoint now, Duration age);

    /// How long it has run, in seconds. This stands still during a pause.
    double seconds(TimePoint now) const;
    bool running() const { return m_running; }
    void setRunning(bool running, TimePoint now);

    /// The whole cluster's commands in the first `seconds`, with one node's own ups and downs. Never falls.
    Work demand(double seconds, Noise node) const;
    Cost cost(Work work) const;

private:
    double burstSeconds(double seconds) const;

    Scenario::Traffic m_traffic;
    Noise m_noise;
    bool m_running = true;
    TimePoint m_changedAt;
    Duration m_ranBefore;
};

} // namespace slotscope::sim
