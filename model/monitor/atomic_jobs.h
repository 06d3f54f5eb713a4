#pragma once

#include "cluster/atomic_job.h"
#include "cluster/server_version.h"
#include "link/reply.h"

namespace slotscope {

Command listJobsCommand(Product product);
/// Reads either dialect. The newest comes first.
std::vector<AtomicJob> readJobs(const Reply& reply);

} // namespace slotscope
