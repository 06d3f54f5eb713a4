#pragma once

#include "link/courier.h"
#include "plan/plan.h"

namespace slotscope {

/// How long until the servers would give this failover a proper election.
///
/// Before Valkey 8.1, a replica that stood within four node timeouts reuses its old votes: it takes over with
/// a stale epoch, accepts writes, and is overruled. And for two node timeouts nobody votes again about one
/// primary.
Duration electionWait(Courier& courier, const ClusterState& state, const FailoverStep& step);

} // namespace slotscope
