#pragma once

#include "plan/plan.h"

namespace slotscope {

/// How to have a managed service make a change that it does not let its clients make.
struct ProviderAdvice {
    std::string provider; ///< "Amazon ElastiCache" or "Amazon MemoryDB"
    std::string command;  ///< for a POSIX shell; empty if the provider has none for this
    std::string note;     ///< how its effect differs from the plan, and what is left to fill in
};

/// Nothing unless the cluster is on one of those services.
std::optional<ProviderAdvice> providerAdvice(const ClusterState& state, const Plan& plan);
/// For adding shards, or else a replica to each, where there are no nodes to name.
std::optional<ProviderAdvice> providerGrowthAdvice(const ClusterState& state, int moreShards);

} // namespace slotscope
