#pragma once

#include "link/link_options.h"

#include <string>
#include <vector>

namespace slotscope {

/// A connection as the editor holds it: the addresses and the address map are still text.
struct ConnectionForm {
    std::string addresses;
    std::vector<std::string> mapRules;
    LinkOptions link; ///< without its map

    bool operator==(const ConnectionForm&) const = default;
};

} // namespace slotscope
