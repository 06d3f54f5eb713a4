#include "store/snapshot.h"

#include "store/state_json.h"
#include "store/timeline_json.h"

namespace slotscope {
namespace {

constexpr Format kSnapshotFormat{"snapshot", 1};

} // namespace

Result<> saveSnapshot(const Observation& observation, const std::filesystem::path& path,
                      SnapshotOptions options) {
    return writeDocument(path, kSnapshotFormat,
                         {{"state", stateJson(*observation.state, options.withKeyNames)},
                          {"timeline", timelineJson(observation.timeline)}},
                         Layout::Compact);
}

Result<Observation> loadSnapshot(const std::filesystem::path& path) {
    return loadDocument(path, kSnapshotFormat, [](const Field& root) {
        return Observation{std::make_shared<ClusterState>(readState(root["state"])),
                           readTimeline(root["timeline"])};
    });
}

} // namespace slotscope
