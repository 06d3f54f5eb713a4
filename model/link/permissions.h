#pragma once

#include "cluster/server_version.h"
#include "link/access.h"

#include <optional>

namespace slotscope {

/// A command that a feature needs.
struct Permission {
    Command trial; ///< it changes nothing, but the server judges the user's rights first
    std::string feature;
};

/// What looking needs of a server; with Access::Operate, what plans need too.
std::vector<Permission> permissionsFor(const std::optional<ServerVersion>& version, Access access);

/// The ACL rule that would lift a refusal; empty if the server has renamed the command or lacks it.
std::string grantFor(const Command& command, const Reply& refusal);

} // namespace slotscope
