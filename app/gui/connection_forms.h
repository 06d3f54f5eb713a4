#pragma once

#include "app/session/target.h"
#include "widgets/connect/connection_form.h"

#include <string>
#include <vector>

namespace slotscope {

/// A password from the environment stays out of it.
ConnectionForm formOf(const LiveTarget& connection);

/// With a rule to finish for each announced address. Where the seed's host with the announced port could be
/// right, as behind NAT, the rule says so.
ConnectionForm formToMap(const LiveTarget& connection, const std::vector<Address>& announced);

/// Blocking: what the form describes. `before` is what it was opened on, whose password it may keep.
Result<LiveTarget> readForm(const ConnectionForm& form, const LiveTarget& before);

/// Blocking: saves it in the place of `before`, and never of another. The result is saveConnection()'s note.
Result<std::string> saveInPlaceOf(const LiveTarget& before, const LiveTarget& connection);

} // namespace slotscope
