#pragma once

#include "cluster/result.h"
#include "link/link_options.h"

#include <optional>

namespace slotscope {

/// What the app's command line asks for.
struct Launch {
    std::string target; ///< empty for the welcome
    std::string view;
    std::string theme; ///< empty for the user's own
    int width = 1440;
    int height = 900;
    bool sizeGiven = false;
    std::string screenshot;
    bool askPassword = false;
    LinkOptions link;
    std::optional<std::string> reply; ///< the help or the version: to print, and do nothing else
};

Result<Launch> parseLaunch(int argc, const char* const* argv);

} // namespace slotscope
