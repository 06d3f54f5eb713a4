// The stored JSON files: snapshots, plans, labels, mutes and connections.
#include "app/session/connections_file.h"
#include "series/privacy.h"
#include "store/labels_file.h"
#include "store/mutes_file.h"
#include "store/plan_file.h"
#include "store/plan_json.h"
#include "store/snapshot.h"
#include "store/state_json.h"
#include "store/text_report.h"
#include "store/timeline_json.h"
#include "tests/fuzz/consumers.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/mutation.h"
#include "tests/support/made_state.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include <fstream>

namespace slotscope {
namespace {

const ClusterState& madeCluster() {
    static const ClusterState state = MadeState().build();
    return state;
}

std::filesystem::path scratchFile(std::string_view name) {
    static const QTemporaryDir folder;
    return std::filesystem::path(folder.path().toStdString()) / name;
}

bool checkSnapshot(const std::filesystem::path& path) {
    const auto observation = loadSnapshot(path);
    if (observation) {
        const ClusterState& state = *observation->state;
        showEverything(*observation);
        planEverything(state);
        comparisonText(madeCluster(), state);
        // What opens can be saved and opened again: these throw if not.
        const Observation stored = withAliases(*observation);
        const ClusterState again =
            readState({stateJson(*stored.state, SlotValues::Packed), ""}, Origin::Kind::Snapshot);
        mustHold(again.time == std::chrono::floor<std::chrono::milliseconds>(state.time) &&
                 again.topology->covered() == state.topology->covered());
        comparisonText(state, again);
    }
    return observation.has_value();
}

bool checkPlanFile(const std::filesystem::path& path) {
    const auto plan = loadPlan(path);
    if (plan) {
        mustHold(readPlan({planJson(*plan), ""}) == *plan);
        weighPlan(*plan, madeCluster());
    }
    return plan.has_value();
}

bool checkLabels(const std::filesystem::path& path) {
    const auto labels = loadLabels(path);
    if (labels) {
        mustHold(labelsJson(readLabels({labelsJson(*labels), ""})) == labelsJson(*labels));
    }
    return labels.has_value();
}

bool checkMutes(const std::filesystem::path& path) {
    auto codes = loadMutes(path, *madeCluster().topology);
    if (codes) {
        codes->insert("added");
        mustHold(storeMute(path, *madeCluster().topology, "added", true) == *codes);
        mustHold(loadMutes(path, *madeCluster().topology) == *codes);
    }
    return codes.has_value();
}

bool checkConnections(const std::filesystem::path& path) {
    const auto connections = readConnections(path);
    if (connections) {
        mustHold(writeConnections(path, *connections).has_value());
        const auto again = readConnections(path);
        mustHold(again &&
                 std::ranges::equal(*again, *connections, {}, &LiveTarget::seeds, &LiveTarget::seeds));
    }
    return connections.has_value();
}

bool fuzzFiles(std::string_view input) {
    const std::filesystem::path path = scratchFile("input");
    std::filesystem::remove(path); // truncating it would have ext4 flush it
    std::ofstream(path, std::ios::binary) << input;
    return checkPlanFile(path) || checkLabels(path) || checkMutes(path) || checkConnections(path) ||
           checkSnapshot(path);
}

/// The fixture in a fraction of its size, with `slots` for its slot figures.
std::string smallSnapshot(int version, const SlotData& slots, std::size_t slotFrames) {
    const std::string text = fixtureBytes("snapshot-v2.json");
    const Observation whole = readSnapshot(text, "").value();
    ClusterState state = *whole.state;
    auto sample = std::make_shared<KeySample>(*state.slots.sample);
    sample->slots.erase(std::next(sample->slots.begin(), 3), sample->slots.end());
    state.slots = slots;
    state.slots.sample = sample;
    state.move = {state.time, {0, 9}, {10, 10}};
    for (NodeStatus& status : state.statuses) {
        status.lastInfo = madeCluster().statuses.front().lastInfo;
    }
    const Timeline& past = whole.timeline;
    const Timeline recent({past.frames().end() - 4, past.frames().end()}, past.events(),
                          {past.slotFrames().begin(), past.slotFrames().begin() + slotFrames});

    QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    json["version"] = version;
    json["state"] = stateJson(state, SlotValues::Packed);
    json["timeline"] = timelineJson(recent);
    return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

/// One of each step, on the cluster that plans are weighed against.
std::string planOfEveryStep() {
    const Topology& topology = *madeCluster().topology;
    const auto node = [&](int index) { return topology.find(idOf(index))->ref(); };
    const auto shard = [&](int index) { return ShardRef::of(topology, *topology.find(idOf(index))); };
    const NodeRef newcomer{idOf(9), {"192.0.2.10", 7000}};
    const Plan plan = Plan::make(madeCluster(), "Every step",
                                 {JoinStep{newcomer}, ReplicateStep{newcomer, shard(0)},
                                  MoveStep{shard(0), shard(1), {0, 99}}, FailoverStep{node(5), node(2)},
                                  RepairStep{{200, 201}, shard(0), {shard(1)}}, SlotStatsStep{{node(1)}},
                                  ForgetStep{node(4)}});
    mustHold(savePlan(plan, scratchFile("plan")).has_value());
    return readText(scratchFile("plan")).value().toStdString();
}

std::vector<std::string> fileSeeds() {
    return {smallSnapshot(1, {}, 0),
            smallSnapshot(2, {}, 0),
            smallSnapshot(2, madeCluster().slots, 2),
            planOfEveryStep(),
            fixtureBytes("plan-v1.json"),
            fixtureBytes("evacuation-v1.json"),
            fixtureBytes("labels-v1.json"),
            fixtureBytes("mutes-v1.json"),
            fixtureBytes("connections-v1.json")};
}

} // namespace

Fuzzer filesFuzzer() {
    return {"files", fuzzFiles, fileSeeds, mutateJson};
}

} // namespace slotscope
