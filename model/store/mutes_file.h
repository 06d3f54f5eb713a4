#pragma once

#include "cluster/topology.h"
#include "series/finding.h"

#include <filesystem>

namespace slotscope {

/// The codes muted on the cluster that shares a node with `topology`. A missing file has none.
Result<MutedCodes> loadMutes(const std::filesystem::path& path, const Topology& topology);
/// Returns that cluster's muted codes after the change.
Result<MutedCodes> storeMute(const std::filesystem::path& path, const Topology& topology,
                             const std::string& code, bool muted);

} // namespace slotscope
