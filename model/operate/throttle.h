#pragma once

#include "operate/route.h"
#include "operate/target_guard.h"

namespace slotscope {

/// The share of these nodes' time that their clients can spare: all of it when they are quiet.
double spareTimeShare(Courier& courier, const std::vector<NodeRef>& nodes);

/// Puts real traffic first: it makes a classic move rest for busy nodes, lagging replicas and the user's
/// limit.
class Throttle {
public:
    Throttle(Run& run, const Route& route);

    /// After a write that kept the source busy for `work`. Fails if the target has begun to lose keys.
    Result<> restAfter(Duration work, double bytes);
    double share() const { return m_share; }
    bool flatOut() const { return m_share >= 1 && m_run.controls.maxBytesPerSecond <= 0; }

private:
    /// How much the nodes' replicas have yet to be sent.
    Result<double> sample();

    Run& m_run;
    std::vector<NodeRef> m_nodes;
    TargetGuard m_guard;
    std::vector<std::shared_ptr<const Info>> m_lastInfo;
    Duration m_interval;
    TimePoint m_lastSample;
    TimePoint m_sampleDue;
    bool m_knownQuiet;
    TimePoint m_lastProbe;
    double m_share = 1;
    double m_backlog = 0;
    Duration m_owed{};
};

/// Waits as long as the user's limit asks for `bytes`, noticing when the limit changes or the run is
/// cancelled.
void payForBytes(Run& run, double bytes, TimePoint since);

} // namespace slotscope
