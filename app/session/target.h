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

/// A snapshot, a list of nodes or a history, told apart by content.
struct FileTarget {
    std::filesystem::path path; ///< "-" is standard input
};

/// What a file could hold: CLUSTER NODES output, a nodes.conf or a snapshot.
struct PastedTarget {
    std::string text;
};

struct TwinTarget;
using Target = std::variant<LiveTarget, Scenario, FileTarget, PastedTarget, TwinTarget>;

/// A simulated copy of another target, which is only ever read.
struct TwinTarget {
    std::shared_ptr<const Target> original;
    int spareNodes = 0;
};

/// Reads addresses, a URL, `demo[:SCENARIO]`, `twin[+SPARES]:TARGET`, a file's path or pasted lines of
/// CLUSTER NODES. A URL's user and password replace those in `link`.
Result<Target> parseTarget(std::string_view text, const LinkOptions& link = {});

} // namespace slotscope
