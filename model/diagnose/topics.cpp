#include "diagnose/topics.h"

#include "diagnose/capacity_evidence.h"
#include "diagnose/key_evidence.h"
#include "diagnose/latency_evidence.h"
#include "diagnose/setup_evidence.h"
#include "diagnose/traffic_evidence.h"

namespace slotscope {
namespace {

std::vector<Exhibit> keyTopic(const Observation& seen) {
    std::vector<TagWeight> tags = tagWeights(*seen.state);
    tags.resize(std::min<std::size_t>(tags.size(), 50));
    return {tagExhibit(*seen.state, tags), bigKeyExhibit(*seen.state, biggestKeys(*seen.state))};
}

std::vector<Exhibit> latencyTopic(const Observation& seen) {
    return {slowLogExhibit(*seen.state, mergedSlowLog(*seen.state)),
            latencyExhibit(*seen.state, answeringNodes(*seen.state))};
}

std::vector<Exhibit> trafficTopic(const Observation& seen) {
    const ClusterState& state = *seen.state;
    const NodeList replicas =
        nodesWhere(state, [](const Node& node, const NodeStatus&, const Info&) { return node.isReplica(); });
    return {readSplitExhibit(state), errorExhibit(state, answeringNodes(state)),
            replicationExhibit(state, replicas), cacheExhibit(state, answeringNodes(state))};
}

std::vector<Exhibit> memoryTopic(const Observation& seen) {
    const ClusterState& state = *seen.state;
    return {forecastExhibit(state, forecastMemory({state, seen.timeline})), growthExhibit(state),
            memoryExhibit(state, servingShards(state))};
}

std::vector<Exhibit> limitTopic(const Observation& seen) {
    return {forkExhibit(hostMemory(*seen.state)), clientExhibit(*seen.state, answeringNodes(*seen.state))};
}

std::vector<Exhibit> setupTopic(const Observation& seen) {
    const ClusterState& state = *seen.state;
    Exhibit drift = spreadExhibit("Settings that differ", driftingSettings(state));
    drift.note = drift.rows.empty() ? "None, of those that could be read." : "";
    return {spreadExhibit("Versions", {versionSpread(state)}), drift,
            databaseExhibit(state, answeringNodes(state))};
}

} // namespace

std::vector<Exhibit> Topic::exhibits(const Observation& seen) const {
    std::vector<Exhibit> all = gather(seen);
    // An empty table would else read as an all-clear.
    if (answeringNodes(*seen.state).empty()) {
        for (Exhibit& exhibit : all) {
            exhibit.note = "Unknown: there are no figures from any node.";
        }
    }
    return all;
}

const std::vector<Topic>& allTopics() {
    static const std::vector<Topic> topics{
        {"Keys", "Which hash tags and keys weigh most?", keyTopic},
        {"Latency", "What is slow, and how long should a timeout be?", latencyTopic},
        {"Traffic", "Where do reads go, and which commands fail?", trafficTopic},
        {"Memory", "How long until it is full, and how many shards does growth need?", memoryTopic},
        {"Limits", "Is there room for a fork, and for more clients?", limitTopic},
        {"Setup", "Are all nodes set up alike?", setupTopic},
    };
    return topics;
}

std::vector<Exhibit> slotExhibits(const ClusterState& state, Slot slot) {
    const SlotSet only(slot, slot);
    std::vector<SlowEntry> slow = mergedSlowLog(state);
    std::erase_if(slow, [&](const SlowEntry& entry) { return entry.command->slot != slot; });
    std::vector exhibits{tagExhibit(state, tagWeights(state, only), only),
                         bigKeyExhibit(state, biggestKeys(state, only)), slowLogExhibit(state, slow)};
    const auto sample = state.slots.sample->slots.find(slot);
    const Figure keys = state.slots.keys.at(slot);
    exhibits[0].note = exhibits[1].note =
        keys == 0                                   ? "The slot is empty."
        : sample == state.slots.sample->slots.end() ? "None of its keys has been sized."
        : sample->second.keys >= keys               ? "Every key of the slot was sized."
                                                    : fmt::format("{} of its {} keys were sized.",
                                                                  formatCount(sample->second.keys), formatCount(keys));
    return exhibits;
}

} // namespace slotscope
