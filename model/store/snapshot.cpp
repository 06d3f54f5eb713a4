#include "store/snapshot.h"

#include "cluster/pasted_nodes.h"
#include "cluster/text.h"
#include "diagnose/diagnose.h"
#include "series/privacy.h"
#include "store/diagnosis_json.h"
#include "store/state_json.h"
#include "store/timeline_json.h"
#include "store/times.h"

namespace slotscope {
namespace {

constexpr Format kSnapshotFormat{"snapshot", 2};

Observation readObservation(const Field& root) {
    const auto state = std::make_shared<ClusterState>(readState(root["state"], Origin::Kind::Snapshot));
    const Timeline timeline = readTimeline(root["timeline"]);
    const bool diagnosed = root["version"].number() > 1;
    return {state, timeline,
            std::make_shared<Diagnosis>(diagnosed ? readDiagnosis(root["diagnosis"])
                                                  : diagnose(*state, timeline))};
}

Observation observeList(const ClusterState& state) {
    return {std::make_shared<ClusterState>(state), {}, std::make_shared<Diagnosis>(diagnose(state))};
}

} // namespace

Result<> saveSnapshot(const Observation& observation, const std::filesystem::path& path,
                      SnapshotOptions options) {
    const Observation stored = options.withKeyNames ? withoutSecrets(observation) : withAliases(observation);
    return writeDocument(path, kSnapshotFormat,
                         {{"state", stateJson(*stored.state, SlotValues::Plain)},
                          {"timeline", timelineJson(stored.timeline)},
                          {"diagnosis", storedDiagnosisJson(*stored.diagnosis)}},
                         Layout::Compact);
}

Result<Observation> loadSnapshot(const std::filesystem::path& path) {
    return readText(path).and_then([&](const QByteArray& text) {
        return readSnapshot({text.data(), static_cast<std::size_t>(text.size())},
                            path == "-" ? "Standard input" : path.string());
    });
}

Result<Observation> readSnapshot(std::string_view text, const std::string& name) {
    // A damaged snapshot has a list of nodes in it, and must not pass for one.
    if (trimmed(text).starts_with('{') || text.find("\"cluster_nodes\"") != std::string_view::npos ||
        text.find("\"slotscope-") != std::string_view::npos) {
        return convertDocument(QByteArrayView(text).toByteArray(), name, kSnapshotFormat, readObservation);
    }
    return readPastedNodes(text, name, currentTime()).map(observeList);
}

} // namespace slotscope
