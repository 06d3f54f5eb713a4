#include "monitor/slot_meter.h"

#include <cmath>
#include <limits>

namespace slotscope {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
constexpr Duration kSlotStatsInterval = 5s;
constexpr Duration kCountInterval = 30s;
// Traffic is a difference, so the first two passes come close together.
constexpr Duration kSecondPassDelay = 900ms;

SlotMetric measuredOr(SlotMetric::Unit unit, std::vector<double> values, std::string howToGetIt) {
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) {
        return SlotMetric::unavailable(std::move(howToGetIt));
    }
    return {SlotMetric::Basis::Measured, unit, std::move(values)};
}

} // namespace

SlotMeter::SlotMeter(LinkPool& links, Done onSettled)
    : m_links(links), m_onSettled(std::move(onSettled)), m_keys(kSlotCount, kUnknown),
      m_memory(kSlotCount, kUnknown),
      m_survey(links, m_onSettled, [this](const NodeId& node, Slot slot, double bytes) {
          if (const auto traffic = m_meters[node].traffic.find(slot);
              traffic != m_meters[node].traffic.end()) {
              traffic->second.ownBytes += bytes;
          }
      }) {}

void SlotMeter::setSampledTraffic(SlotMetric traffic) {
    m_sampledTraffic = std::move(traffic);
    m_changed = true;
}

void SlotMeter::expire() {
    for (auto& [id, meter] : m_meters) {
        meter.passDue = {};
    }
}

void SlotMeter::forgetTraffic() {
    m_trafficSince = m_links.clock().now();
    for (auto& [id, meter] : m_meters) {
        meter.traffic.clear();
    }
    m_changed = true;
}

bool SlotMeter::countsTraffic() const {
    return std::ranges::any_of(m_meters, [](const auto& entry) { return !entry.second.traffic.empty(); });
}

void SlotMeter::sweepDue(const ClusterState& state, const SlotSet& wanted) {
    std::erase_if(m_meters, [&](const auto& entry) {
        return entry.second.sweepsInFlight == 0 && !state.statusOf(entry.first).up();
    });
    m_changed |= std::erase_if(m_imported, [&](const auto& entry) {
                     return !state.topology->openSlots().contains(entry.first);
                 }) > 0;
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        const NodeMeter& meter = m_meters[primary.id];
        const bool mayCountTraffic = !meter.traffic.empty() || meter.passDue == TimePoint();
        sweep(state, primary, wanted);
        // Replicas hold the same keys, but the reads that they serve are theirs alone to count.
        if (mayCountTraffic) {
            for (const int replica : shard.replicas) {
                sweep(state, state.nodes()[replica], wanted);
            }
        }
    }
}

void SlotMeter::sweep(const ClusterState& state, const Node& node, const SlotSet& wanted) {
    const NodeStatus& status = state.statusOf(node.id);
    if (!status.up()) {
        return;
    }
    NodeMeter& meter = m_meters[node.id];
    const Info* info = status.info();
    const bool slotStats = info != nullptr && info->version().hasSlotStats() && !meter.slotStatsRefused;
    const bool primary = node.isPrimary();
    if (meter.sweepsInFlight > 0 || !meter.refusal.empty() || (!primary && !slotStats)) {
        return;
    }
    const SlotSet owned = state.topology->primaryOf(node)->slots & wanted;
    const TimePoint now = m_links.clock().now();
    // After a bulk load or a flush, counts that are half a minute old would be plainly false.
    const double keys = info != nullptr ? info->keys().value_or(0) : 0;
    const bool outdated = now - meter.lastPass >= kSlotStatsInterval / 2 &&
                          std::abs(keys - meter.keysAtPass) > 0.05 * meter.keysAtPass + 100;
    const bool wholePass = now >= meter.passDue || outdated;
    const SlotSet due = wholePass ? owned : owned - (meter.swept - state.topology->openSlots());
    if (wholePass) {
        meter.lastPass = now;
        meter.keysAtPass = keys;
        meter.passDue = now + (!slotStats            ? kCountInterval
                               : meter.swept.empty() ? kSecondPassDelay
                                                     : kSlotStatsInterval);
        std::erase_if(meter.traffic, [&](const auto& entry) { return !owned.contains(entry.first); });
    }
    meter.swept = owned - due;
    const std::vector<int> databases = info != nullptr ? info->databases() : std::vector<int>();

    start({node, due, slotStats, databases, info != nullptr && isNearlyFull(*info)},
          [this, &meter, primary, now](const std::vector<SlotReading>& readings) {
              SlotSet read;
              for (const SlotReading& reading : readings) {
                  read.add(reading.slot);
                  if (primary) {
                      m_keys[reading.slot] = reading.keys;
                      m_memory[reading.slot] = reading.memory.value_or(kUnknown);
                  }
              }
              meter.swept |= read;
              if (now >= m_trafficSince) {
                  takeTraffic(meter, readings);
              }
          });

    SlotSet importing;
    for (const Marker& marker : node.markers) {
        if (marker.direction == Marker::Direction::Importing && !node.slots.contains(marker.slot)) {
            importing.add(marker.slot);
        }
    }
    start({node, importing, false, databases}, [this](const std::vector<SlotReading>& readings) {
        for (const SlotReading& reading : readings) {
            m_imported[reading.slot] = reading.keys;
        }
    });
}

void SlotMeter::start(SweepOrder order, std::function<void(const std::vector<SlotReading>&)> take) {
    if (order.slots.empty()) {
        return;
    }
    NodeMeter& meter = m_meters[order.node.id];
    ++meter.sweepsInFlight;
    ++m_inFlight;
    const bool slotStats = order.useSlotStats;
    SweepOrder fallback = slotStats
                              ? SweepOrder{order.node, order.slots, false, order.databases, order.smallSlices}
                              : SweepOrder();
    sweepSlots(m_links, std::move(order),
               [this, &meter, slotStats, fallback = std::move(fallback),
                take = std::move(take)](const auto& readings) {
                   const bool refused = !readings && readings.error().kind == Error::Kind::Denied;
                   if (readings) {
                       take(*readings);
                   } else if (refused && slotStats) {
                       meter.slotStatsRefused = true;
                       start(fallback, take);
                   } else if (refused) {
                       meter.refusal = readings.error().message;
                   }
                   m_changed = true;
                   --meter.sweepsInFlight;
                   if (--m_inFlight == 0) {
                       m_onSettled();
                   }
               });
}

void SlotMeter::takeTraffic(NodeMeter& meter, const std::vector<SlotReading>& readings) {
    const TimePoint now = m_links.clock().now();
    // One falling counter means that all were reset, though a busy slot's may have passed its old value
    // since.
    const bool reset = std::ranges::any_of(readings, [&](const SlotReading& reading) {
        const auto former = meter.traffic.find(reading.slot);
        return former != meter.traffic.end() && reading.trafficBytes < former->second.counter;
    });
    if (reset) {
        meter.traffic.clear();
    }
    for (const SlotReading& reading : readings) {
        if (reading.trafficBytes) {
            const auto [entry, isNew] = meter.traffic.try_emplace(reading.slot);
            Traffic& traffic = entry->second;
            const double seconds = toSeconds(now - traffic.time);
            traffic = {*reading.trafficBytes, now,
                       isNew || seconds <= 0 ? std::nullopt
                                             : Figure(std::max(0.0, *reading.trafficBytes - traffic.counter -
                                                                        traffic.ownBytes) /
                                                      seconds)};
        }
    }
}

SlotMetric SlotMeter::joinTraffic(const ClusterState& state) {
    std::vector<double> traffic(kSlotCount, kUnknown);
    bool collected = false;
    for (const Shard& shard : state.shards) {
        std::vector<const NodeMeter*> members{&m_meters[state.primaryOf(shard).id]};
        if (members.front()->traffic.empty() || !state.statuses[shard.primary].up()) {
            continue;
        }
        collected = true;
        for (const int replica : shard.replicas) {
            if (state.statuses[replica].up()) {
                members.push_back(&m_meters[state.nodes()[replica].id]);
            }
        }
        for (const Slot slot : state.primaryOf(shard).slots.list()) {
            traffic[slot] = 0;
            for (const NodeMeter* member : members) {
                const auto found = member->traffic.find(slot);
                traffic[slot] +=
                    found == member->traffic.end() ? kUnknown : found->second.perSecond.value_or(kUnknown);
            }
        }
    }
    if (!collected && m_sampledTraffic.available()) {
        return m_sampledTraffic;
    }
    return measuredOr(SlotMetric::Unit::BytesPerSecond, std::move(traffic),
                      collected ? "Traffic per slot shows after the next reading, in a few seconds."
                                : "These servers do not count traffic per slot. Take a sample, or on Redis "
                                  "8.2 and Valkey 8 switch slot statistics on.");
}

const SlotData& SlotMeter::data(const ClusterState& state) {
    SlotSet readable;
    std::string refusal;
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        if (state.statuses[shard.primary].up()) {
            std::ranges::for_each(primary.slots.ranges(), [&](SlotRange range) { readable.add(range); });
            refusal = std::max(refusal, m_meters[primary.id].refusal);
        }
    }
    if (!m_changed && readable == m_readable && m_survey.revision() == m_surveyRevision) {
        return m_data;
    }
    m_changed = false;
    m_readable = readable;
    m_surveyRevision = m_survey.revision();
    for (const Slot slot : (SlotSet::all() - readable).list()) {
        m_keys[slot] = m_memory[slot] = kUnknown;
    }
    std::vector<double> keys = m_keys;
    std::vector<double> memory = m_memory;
    for (const auto& [slot, imported] : m_imported) {
        keys[slot] += imported;
        memory[slot] = imported > 0 ? kUnknown : memory[slot];
    }
    m_data = {measuredOr(SlotMetric::Unit::Keys, std::move(keys),
                         !refusal.empty()   ? refusal
                         : readable.empty() ? "Keys are counted once a primary answers."
                                            : "The keys are being counted."),
              measuredOr(SlotMetric::Unit::Bytes, std::move(memory), {}), joinTraffic(state)};
    m_data = m_survey.withEstimates(state, std::move(m_data));
    return m_data;
}

} // namespace slotscope
