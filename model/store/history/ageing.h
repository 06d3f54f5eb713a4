#pragma once

#include "store/history/schema.h"

namespace slotscope::history {

/// Thins some of what has grown old by `now`: a little with each call, so that none takes long.
void thinWithAge(const Database& database, Millis now);

/// Thins the oldest further, and then drops it, until the pages in use take at most `bytes`.
void shrinkTo(const Database& database, qint64 bytes);

} // namespace slotscope::history
