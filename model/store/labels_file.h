#pragma once

#include "cluster/cluster_state.h"
#include "store/document.h"

namespace slotscope {

/// The user's labels for the nodes of all their clusters. A file that does not exist yet holds none.
Result<Labels> loadLabels(const std::filesystem::path& path);
/// Adds to the file, and returns what it then holds. A place with neither name removes the label.
Result<Labels> storeLabels(const std::filesystem::path& path, const Labels& changes);

QJsonArray labelsJson(const Labels& labels);
Labels readLabels(const Field& field);

} // namespace slotscope
