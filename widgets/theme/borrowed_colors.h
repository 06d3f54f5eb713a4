#pragma once

#include "widgets/theme/theme.h"

#include <functional>

namespace slotscope {

/// Runs `paint` with another scheme's colours, and restyles no widget.
void withColorsOf(Scheme scheme, const std::function<void()>& paint);

} // namespace slotscope
