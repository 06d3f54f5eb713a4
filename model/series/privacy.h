#pragma once

#include "series/observation.h"

namespace slotscope {

/// What every export starts from: key names become key-1, key-2 and hash tags tag-1, tag-2, the same in
/// findings, slow logs and the key sample. A key with a tag becomes `key-1{tag-1}`. It is withoutSecrets()
/// too.
Observation withAliases(const Observation& observation);

/// An exhibit that was made from `source`, with the aliases that withAliases(source) gives.
Exhibit withAliases(Exhibit exhibit, const Observation& source);

/// For all that is stored, even with key names. It drops the free text that INFO passes on: a script's own
/// errors.
Observation withoutSecrets(const Observation& observation);

} // namespace slotscope
