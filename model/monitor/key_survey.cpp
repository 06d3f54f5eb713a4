#include "monitor/key_survey.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace slotscope {
namespace {

constexpr Duration kRestBetweenWalks = 1min;
constexpr std::int64_t kInspectedKeys = 2000;
// Moving such a key is felt by every client of its node.
constexpr double kHugeKeyBytes = 4 * kMiB;

bool hasExactMemory(const SlotData& data, const SlotSet& slots) {
    // One slot will do: an open one has no exact figure even there.
    return !data.memory.estimated() &&
           std::ranges::any_of(slots.list(), [&](Slot slot) { return data.memory.at(slot).has_value(); });
}

} // namespace

KeySurvey::KeySurvey(LinkPool& links, Done onSettled, OwnTrafficHandler onOwnTraffic)
    : m_links(links), m_onSettled(std::move(onSettled)), m_onOwnTraffic(std::move(onOwnTraffic)) {}

bool KeySurvey::busy() const {
    return std::ranges::any_of(m_nodes, [](const auto& entry) { return entry.second.walk != nullptr; });
}

void KeySurvey::stop() {
    for (auto& [id, survey] : m_nodes) {
        survey = {.walked = survey.walked};
    }
    ++m_revision;
}

void KeySurvey::walkDue(const ClusterState& state, const SlotSet& wanted, const SurveyPace& pace) {
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        const NodeSurvey& survey = m_nodes[primary.id];
        if (survey.walk || m_links.clock().now() < survey.due ||
            state.statuses[shard.primary].info() == nullptr) {
            continue;
        }
        if (const SlotSet slots = primary.slots & wanted;
            state.slots.keys.sum(slots) > 0 && (pace.diagnostic || !hasExactMemory(state.slots, slots))) {
            start(surveyOrder(state, primary, slots, pace));
        }
    }
}

void KeySurvey::start(const WalkOrder& order) {
    SlotSet slots;
    for (const Slot slot : order.keyCounts | std::views::keys) {
        slots.add(slot);
    }
    m_samples.begin(slots);
    m_trafficCounted |= order.info->version().hasSlotStats();
    const auto onKey = [this, id = order.node.id](const SizedKey& key) {
        m_samples.add(key);
        ++m_revision;
        noteOwnTraffic(id, key);
    };
    const auto onEnd = [this, order, slots](const Result<>& result) {
        NodeSurvey ended{.due = m_links.clock().now() + kRestBetweenWalks, .walked = result.has_value()};
        if (result) {
            m_samples.finish(slots);
            if (const auto rest = secondLook(order)) {
                start(*rest);
                return;
            }
        } else if (result.error().kind == Error::Kind::Denied) {
            ended = {nullptr, TimePoint::max(),
                     result.error().message +
                         " The key survey needs +cluster|getkeysinslot +memory|usage +scan and %R~*.",
                     true};
        } else {
            ended.problem = result.error().message;
        }
        m_nodes[order.node.id] = std::move(ended);
        ++m_revision;
        if (!busy()) {
            m_onSettled();
        }
    };
    m_nodes[order.node.id].walk = KeyWalk::start(m_links, order, onKey, onEnd);
}

std::optional<WalkOrder> KeySurvey::secondLook(const WalkOrder& first) const {
    // What MEMORY USAGE leaves out: a key's place in the node's table, and its entry among the expiries.
    constexpr double bucketBytes = 16;
    constexpr double expiryBytes = 48;
    const Info::Field keyspace{{}, first.info->field("db0")};
    double unexplained =
        first.info->keyMemory().value_or(0) - keyspace.part("expires").value_or(0) * expiryBytes;
    for (const auto& [slot, count] : first.keyCounts) {
        const SlotSample& sample = m_samples.of(slot);
        unexplained -=
            static_cast<double>(count) * (bucketBytes + (sample.keys > 0 ? sample.bytes / sample.keys : 0));
    }
    WalkOrder rest = first;
    rest.mostPerSlot = WalkOrder().mostPerSlot;
    std::erase_if(rest.keyCounts, [&](const auto& entry) { return entry.second <= first.mostPerSlot; });
    const bool withinBudget = first.info->keys() <= static_cast<double>(first.keyBudget);
    return unexplained >= kHugeKeyBytes && withinBudget && !rest.keyCounts.empty() ? std::optional(rest)
                                                                                   : std::nullopt;
}

void KeySurvey::inspect(const ClusterState& state, Slot slot) {
    m_samples.focus(slot, {});
    ++m_revision;
    const Node* owner = state.topology->ownerOf(slot);
    if (owner == nullptr || state.statusOf(owner->id).info() == nullptr || m_nodes[owner->id].denied) {
        return;
    }
    const auto sample = std::make_shared<SlotSample>();
    const SurveyPace pace{.keyBudget = kInspectedKeys, .keysPerSlice = kInspectedKeys};
    m_inspection = KeyWalk::start(
        m_links, surveyOrder(state, *owner, {slot, slot}, pace),
        [this, sample, id = owner->id](const SizedKey& key) {
            sample->add(key.name, key.bytes);
            noteOwnTraffic(id, key);
        },
        [this, sample, slot](const Result<>&) {
            m_samples.focus(slot, *sample);
            ++m_revision;
            m_onSettled();
        });
}

void KeySurvey::noteOwnTraffic(const NodeId& node, const SizedKey& key) const {
    // The request and the reply, as the server counts them.
    const auto exchange = [&](std::string_view subcommand, double answer) {
        return static_cast<double>(
            fmt::formatted_size("*3\r\n$6\r\nMEMORY\r\n${}\r\n{}\r\n${}\r\n{}\r\n:{:.0f}\r\n",
                                subcommand.size(), subcommand, key.name.size(), key.name, answer));
    };
    if (m_trafficCounted) {
        m_onOwnTraffic(node, key.slot,
                       exchange("USAGE", key.bytes) +
                           (key.idle ? exchange("IDLETIME", toSeconds(*key.idle)) : 0));
    }
}

std::string KeySurvey::shortfall(const ClusterState& state, const SlotMetric& keys) const {
    if (!keys.available()) {
        return keys.note();
    }
    int unwalked = 0;
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        const auto survey = m_nodes.find(primary.id);
        if (survey != m_nodes.end() && !survey->second.problem.empty()) {
            return survey->second.problem;
        }
        unwalked +=
            (survey != m_nodes.end() && survey->second.walked) || keys.sum(primary.slots) == 0 ? 0 : 1;
    }
    return unwalked == 0
               ? ""
               : fmt::format("The survey is not through {}.", counted(unwalked, "primary", "primaries"));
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
        if (const SlotSample& sizes = m_samples.of(slot); sizes.keys > 0 && keys.at(slot)) {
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
        if (const SlotSample& sizes = m_samples.of(slot); keys.at(slot) && std::isnan(memory[slot])) {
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
        if (survey != m_nodes.end() && survey->second.denied) {
            refusal = survey->second.problem;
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
            if (m_samples.of(slot).largest() >= kHugeKeyBytes) {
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
    KeySample sample = m_samples.summary(exact);
    sample.shortfall = shortfall(state, exact.keys);
    exact.sample = std::make_shared<KeySample>(std::move(sample));
    return exact;
}

} // namespace slotscope
