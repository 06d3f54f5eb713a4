#pragma once

#include "cluster/text.h"

namespace slotscope {

/// One field of a line of CLIENT LIST; empty if absent.
inline std::string_view clientField(std::string_view line, std::string_view name) {
    while (!line.empty()) {
        auto field = takeUntil(line, ' ');
        if (takeUntil(field, '=') == name) {
            return field;
        }
    }
    return {};
}

} // namespace slotscope
