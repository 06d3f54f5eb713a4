#include "monitor/key_survey.h"

#include <cmath>

namespace slotscope {
namespace {

constexpr Duration kRestBetweenWalks = 1min;
// Moving such a key is felt by every client of its node.
constexpr double kHugeKeyBytes = 4 * kMiB;

/// The request and the reply, as the server counts them.
double memoryUsageBytes(const SizedKey& key) {
    return static_cast<double>(
        fmt::formatted_size("*3\r\n$6\r\nMEMORY\r\n$5\r\nUSAGE\r\n${}\r\n{}\r\n:{:.0f}\r\n", key.name.size(),
                            key.name, key.bytes));
}

bool hasExactMemory(const SlotData& data, const SlotSet& slots) {
    // One slot will do: an open one has no exact figure even there.
    return !data.memory.estimated() &&
           std::ranges::any_of(slots.list(), [&](Slot slot) { return data.memory.at(slot).has_value(); });
}

} // namespace

KeySurvey::KeySurvey(LinkPool& links, Done onSettled, OwnTrafficHandler onOwnTraffic)
    : m_links(links), m_onSettled(std::move(onSettled)), m_onOwnTraffic(std::move(onOwnTraffic)),
      m_finished(kSlotCount), m_current(kSlotCount) {}

bool KeySurvey::busy() const {
    return std::ranges::any_of(m_nodes, [](const auto& entry) { return entry.second.walk != nullptr; });
}

void KeySurvey::stop() {
    m_nodes.clear();
}

void KeySurvey::walkDue(const ClusterState& state, const SlotSet& wanted, Pace pace) {
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        const NodeSurvey& survey = m_nodes[primary.id];
        if (survey.walk || m_links.clock().now() < survey.due ||
            state.statuses[shard.primary].info() == nullptr) {
            continue;
        }
        if (const SlotSet slots = primary.slots & wanted;
            state.slots.keys.sum(slots) > 0 && !hasExactMemory(state.slots, slots)) {
            start(state, primary, slots, pace);
        }
    }
}

void KeySurvey::start(const ClusterState& state, const Node& primary, const SlotSet& slots, Pace pace) {
    WalkOrder order = WalkOrder::of(state, primary, slots);
    order.keyBudget = pace.keyBudget;
    order.timeShare = pace.timeShare;
    order.keysPerSlice = pace.keysPerSlice;
    for (const Slot slot : slots.list()) {
        m_current[slot] = {};
    }
    const auto onKey = [this, id = primary.id,
                        counted = state.slots.traffic.unit() ==
                                  SlotMetric::Unit::BytesPerSecond](const SizedKey& key) {
        Sizes& sizes = m_current[key.slot];
        sizes = {sizes.keys + 1, sizes.bytes + key.bytes, std::max(sizes.largest, key.bytes)};
        ++m_revision;
        if (counted) {
            m_onOwnTraffic(id, key.slot, memoryUsageBytes(key));
        }
    };
    const auto onEnd = [this, id = primary.id, slots](const Result<>& result) {
        const bool denied = !result && result.error().kind == Error::Kind::Denied;
        for (const Slot slot : result ? slots.list() : std::vector<Slot>()) {
            m_finished[slot] = m_current[slot];
        }
        m_nodes[id] = {nullptr, denied ? TimePoint::max() : m_links.clock().now() + kRestBetweenWalks,
                       denied ? result.error().message : ""};
        ++m_revision;
        if (!busy()) {
            m_onSettled();
        }
    };
    m_nodes[primary.id].walk = KeyWalk::start(m_links, std::move(order), onKey, onEnd);
}

const KeySurvey::Sizes& KeySurvey::sizesOf(Slot slot) const {
    return m_current[slot].keys >= m_finished[slot].keys ? m_current[slot] : m_finished[slot];
}

double KeySurvey::estimateNode(const SlotMetric& keys, const Node& primary, const Info& info,
                               std::vector<double>& memory) const {
    // MEMORY USAGE leaves out a key's share of the node's tables, which is never more than this.
    constexpr double tableBytesPerKey = 48;
    // A node's own allocations that INFO does not itemise. On a nearly empty one they must not pass for data.
    constexpr double unexplainedBytes = 4 * kMiB;
    const std::vector<Slot> slots = primary.slots.list();
    double sizedKeys = 0;
    double knownKeys = 0;
    double knownBytes = 0;
    for (const Slot slot : slots) {
        if (const Sizes& sizes = sizesOf(slot); sizes.keys > 0 && keys.at(slot)) {
            sizedKeys += std::min(sizes.keys, *keys.at(slot));
            knownKeys += *keys.at(slot);
            knownBytes += *keys.at(slot) * sizes.bytes / sizes.keys;
        }
    }
    const double dataset = info.keyMemory().value_or(knownBytes);
    const double allKeys = keys.sum(primary.slots).value_or(info.keys().value_or(0));
    const double otherKeys = std::max(0.0, allKeys - knownKeys);
    const double typical = knownKeys > 0 ? knownBytes / knownKeys : 0;

    // What the sized keys leave of the dataset belongs to their tables, and then to the keys not sized yet.
    const double excess = dataset - unexplainedBytes - knownBytes - otherKeys * typical;
    const double tables = knownKeys > 0 ? std::clamp(excess / allKeys, 0.0, tableBytesPerKey) : 0;
    const double rest = dataset - knownBytes - knownKeys * tables;
    const bool fewUnsized = otherKeys <= allKeys / 100;
    const double perOtherKey = fewUnsized || (knownKeys > 0 && dataset < unexplainedBytes)
                                   ? typical + tables
                                   : std::max(0.0, rest) / otherKeys;
    const double total = knownBytes + knownKeys * tables + otherKeys * perOtherKey;
    const double scale =
        total > 0 ? std::clamp(total, dataset - unexplainedBytes, dataset + unexplainedBytes) / total : 1;
    for (const Slot slot : slots) {
        if (const Sizes& sizes = sizesOf(slot); keys.at(slot) && std::isnan(memory[slot])) {
            memory[slot] = std::round(*keys.at(slot) * scale *
                                      (sizes.keys > 0 ? sizes.bytes / sizes.keys + tables : perOtherKey));
        }
    }
    return sizedKeys;
}

SlotData KeySurvey::withEstimates(const ClusterState& state, SlotData exact) const {
    std::vector<double> memory;
    double sizedKeys = 0;
    double allKeys = 0;
    std::string refusal;
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        const Info* info = state.statuses[shard.primary].info();
        const auto survey = m_nodes.find(primary.id);
        if (survey != m_nodes.end() && !survey->second.refusal.empty()) {
            refusal = survey->second.refusal +
                      " Memory per slot needs +cluster|getkeysinslot +memory|usage +scan and %R~*.";
            continue;
        }
        const std::vector<Slot> slots = primary.slots.list();
        const auto counted = [&](Slot slot) { return exact.keys.at(slot).has_value(); };
        const auto reported = [&](Slot slot) { return exact.memory.at(slot).has_value(); };
        if (info == nullptr || std::ranges::none_of(slots, counted) || std::ranges::any_of(slots, reported)) {
            continue;
        }
        if (memory.empty()) {
            memory = exact.memory.values();
        }
        sizedKeys += estimateNode(exact.keys, primary, *info, memory);
        for (const Slot slot : slots) {
            allKeys += exact.keys.at(slot).value_or(0);
            if (sizesOf(slot).largest >= kHugeKeyBytes) {
                exact.withHugeKeys.add(slot);
            }
        }
    }
    if (!memory.empty()) {
        exact.memory = {
            SlotMetric::Basis::Estimated, SlotMetric::Unit::Bytes, std::move(memory),
            fmt::format("Estimated from the sizes of {} of the keys, and each node's dataset size.",
                        formatPercent(allKeys > 0 ? sizedKeys / allKeys : 1))};
    } else if (!exact.memory.available()) {
        exact.memory = SlotMetric::unavailable(refusal.empty() ? exact.keys.note() : refusal);
    }
    return exact;
}

} // namespace slotscope
