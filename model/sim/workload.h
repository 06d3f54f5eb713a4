#pragma once

#include "sim/key_catalog.h"

#include <limits>

namespace slotscope::sim {

/// Numbers of commands, or commands a second.
struct Work {
    double reads = 0;
    double writes = 0;

    double total() const { return reads + writes; }
    Work operator+(Work other) const { return {reads + other.reads, writes + other.writes}; }
    Work operator-(Work other) const { return {reads - other.reads, writes - other.writes}; }
    Work operator*(double factor) const { return {reads * factor, writes * factor}; }
    Work operator*(Work factors) const { return {reads * factors.reads, writes * factors.writes}; }
};

struct Cost {
    double microseconds = 0;
    double bytesIn = 0;
    double bytesOut = 0;
};

/// Commands on top of the usual ones. Its times are in the workload's seconds.
struct Surge {
    Work perSecond;
    double from = 0;
    double until = std::numeric_limits<double>::infinity();
    double every = 0; ///< if not zero, it swells and fades between those times, and again after this long

    bool lasts() const { return std::isinf(until); }
    /// Those sent in the first `seconds`.
    Work demand(double seconds) const;
};

/// A surge on a few keys of one slot.
struct HotSpot {
    KeyCatalog::Population keys;
    Surge surge;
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

    /// The whole cluster's commands in the first `seconds`, with one node's own ups and downs, but without
    /// the hot spots. Never falls.
    Work demand(double seconds, Noise node) const;
    Cost cost(Work work) const;
    /// Of the writes now, those that make a key.
    double newKeyShare() const;

    const std::vector<HotSpot>& hotSpots() const { return m_hotSpots; }
    void addPeak(const KeyCatalog::Population& keys, const Scenario::Peak& peak, TimePoint now);
    void heat(Key key, double readsPerSecond, TimePoint now);
    void burst(double writesPerSecond, TimePoint now);
    /// Ends what heat() and burst() began.
    void calm(TimePoint now);

private:
    double burstSeconds(double seconds) const;

    Scenario::Traffic m_traffic;
    Noise m_noise;
    bool m_running = true;
    TimePoint m_changedAt;
    Duration m_ranBefore;
    std::vector<HotSpot> m_hotSpots;
    std::vector<Surge> m_bursts;
};

} // namespace slotscope::sim
