#pragma once

#include "cluster/time.h"

#include <set>
#include <string>

namespace slotscope {

/// The choices that belong to one run of a plan, not to the plan.
struct ApplyOptions {
    enum class Method { Auto, Classic, Atomic };

    std::set<std::string> accepted; ///< the names of checks that the user overrides
    Method method = Method::Auto;
    /// The longest that one write of a classic move should keep a node from its clients.
    Duration stallBudget = 5ms;
};

} // namespace slotscope
