#pragma once

#include "series/observation.h"

#include <filesystem>

namespace slotscope {

struct SnapshotOptions {
    bool withKeyNames = false; ///< otherwise key names and hash tags become aliases
};

/// Writes atomically: on failure, a file that was at `path` is untouched.
Result<> saveSnapshot(const Observation& observation, const std::filesystem::path& path,
                      SnapshotOptions options = {});

/// A snapshot, or saved CLUSTER NODES output or a nodes.conf, told apart by content. What holds no findings
/// is diagnosed. A `path` of "-" is standard input.
Result<Observation> loadSnapshot(const std::filesystem::path& path);
/// The same for text that is at hand. Messages and a list's origin call it `name`.
Result<Observation> readSnapshot(std::string_view text, const std::string& name);

} // namespace slotscope
