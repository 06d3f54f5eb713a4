#pragma once

#include "plan/apply_options.h"
#include "plan/evidence.h"
#include "plan/standing.h"

namespace slotscope {

struct MoveMethod {
    bool atomic = false;
    std::string reason; ///< a sentence
};

MoveMethod chooseMethod(const ClusterState& state, const Node& source, const Node& target,
                        const Evidence& evidence, const ApplyOptions& options);

/// The slots whose keys go by MIGRATE. One that is open already can be finished no other way.
SlotSet classicSlots(const MoveStanding& standing, const MoveMethod& method);

/// Whether an earlier run of this step started the job.
bool belongsTo(const AtomicJob& job, const MoveStep& step);

} // namespace slotscope
