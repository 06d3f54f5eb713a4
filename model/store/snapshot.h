#pragma once

#include "series/observation.h"

#include <filesystem>

namespace slotscope {

struct SnapshotOptions {
    bool withKeyNames = false; ///< otherwise each key name becomes an alias
};

/// Writes atomically: on failure, a file that was at `path` is untouched.
Result<> saveSnapshot(const Observation& observation, const std::filesystem::path& path,
                      SnapshotOptions options = {});
Result<Observation> loadSnapshot(const std::filesystem::path& path);

} // namespace slotscope
