#pragma once

#include "link/access.h"
#include "link/connection_report.h"
#include "link/link_options.h"

namespace slotscope {

/// Blocking: connects step by step, then tries the user's rights on every node. With Access::Operate it
/// also tries the commands that plans need, in forms that change nothing, unless the connection is read-only.
ConnectionReport tryConnection(const std::vector<Address>& seeds, const LinkOptions& options, Access access);

} // namespace slotscope
