#pragma once

#include "cluster/address.h"
#include "link/link_options.h"
#include "sim/scenario.h"

#include <filesystem>
#include <variant>

namespace slotscope {

struct LiveTarget {
    std::vector<Address> seeds;
    LinkOptions link;
};

struct FileTarget {
    std::filesystem::path path; ///< "-" is standard input
};

using Target = std::variant<LiveTarget, Scenario, FileTarget>;

/// Reads addresses, a URL, `demo[:SCENARIO]` or a file's path. A URL's user and password replace those in
/// `link`.
Result<Target> parseTarget(std::string_view text, const LinkOptions& link = {});

} // namespace slotscope
