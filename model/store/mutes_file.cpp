#include "store/mutes_file.h"

#include "store/document.h"

namespace slotscope {
namespace {

constexpr Format kMutesFormat{"mutes", 1, "mutes file"};

/// A cluster has no id of its own, so it is known by any of its nodes'.
struct ClusterMutes {
    std::vector<NodeId> nodes;
    MutedCodes codes;
};

Result<std::vector<ClusterMutes>> loadClusters(const std::filesystem::path& path) {
    if (std::error_code error; !std::filesystem::exists(path, error)) {
        return {};
    }
    return loadDocument(path, kMutesFormat, [](const Field& root) {
        return root["clusters"].list([](const Field& item) {
            const auto codes = item["codes"].texts();
            return ClusterMutes{item["nodes"].texts(), {codes.begin(), codes.end()}};
        });
    });
}

/// Removes this cluster's entries, and returns their codes.
MutedCodes takeCodes(std::vector<ClusterMutes>& clusters, const Topology& topology) {
    MutedCodes codes;
    std::erase_if(clusters, [&](const ClusterMutes& cluster) {
        const bool same = std::ranges::any_of(cluster.nodes,
                                              [&](const NodeId& id) { return topology.find(id) != nullptr; });
        if (same) {
            codes.insert(cluster.codes.begin(), cluster.codes.end());
        }
        return same;
    });
    return codes;
}

} // namespace

Result<MutedCodes> loadMutes(const std::filesystem::path& path, const Topology& topology) {
    return loadClusters(path).map(
        [&](std::vector<ClusterMutes> clusters) { return takeCodes(clusters, topology); });
}

Result<MutedCodes> storeMute(const std::filesystem::path& path, const Topology& topology,
                             const std::string& code, bool muted) {
    return loadClusters(path).and_then([&](std::vector<ClusterMutes> clusters) {
        ClusterMutes own{{}, takeCodes(clusters, topology)};
        if (muted) {
            own.codes.insert(code);
        } else {
            own.codes.erase(code);
        }
        std::ranges::transform(topology.nodes(), std::back_inserter(own.nodes), &Node::id);
        if (!own.codes.empty()) {
            clusters.push_back(own);
        }

        const auto clusterJson = [](const ClusterMutes& cluster) {
            return QJsonObject{{"codes", textsJson(cluster.codes)}, {"nodes", textsJson(cluster.nodes)}};
        };
        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        return writeDocument(path, kMutesFormat, {{"clusters", toJsonArray(clusters, clusterJson)}},
                             Layout::Indented)
            .map([&] { return own.codes; });
    });
}

} // namespace slotscope
