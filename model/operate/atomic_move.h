#pragma once

#include "operate/target_guard.h"

namespace slotscope {

/// Atomic slot migration between two primaries, in Valkey 9's dialect or Redis 8.4's.
class AtomicMove {
public:
    AtomicMove(Run& run, const ClusterState& state, const Node& source, const Node& target);

    /// The slots of a job between the two that is running already, started by a run that has since died.
    Result<SlotSet> runningSlots();
    Result<> start(const SlotSet& slots, double bytes);
    /// Waits for the job to end, or cancels it if the run is. True if the slots are now the target's.
    /// `onBytes` gets how much has arrived.
    Result<bool> follow(const SlotSet& slots, const std::function<void(double)>& onBytes);

private:
    struct Sighting {
        std::optional<AtomicJob> job;
        bool arrived = false;
        std::shared_ptr<const Info> target;
    };

    Result<Sighting> sight(const SlotSet& slots);
    void cancel(const AtomicJob& job);

    Run& m_run;
    NodeRef m_source;
    NodeRef m_target;
    TargetGuard m_guard;
    Product m_product;
    NodeRef m_driver; ///< the end that starts, lists and cancels jobs
};

} // namespace slotscope
