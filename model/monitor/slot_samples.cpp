#include "monitor/slot_samples.h"

namespace slotscope {

void SlotSamples::begin(const SlotSet& slots) {
    for (const Slot slot : slots.list()) {
        m_current[slot] = {};
    }
}

void SlotSamples::add(const SizedKey& key) {
    Tally& tally = m_current[key.slot];
    if (key.sought) {
        tally.sample.noteSize(key.name, key.bytes);
        m_finished[key.slot].sample.noteSize(key.name, key.bytes);
        return;
    }
    tally.sample.add(key.name, key.bytes);
    if (key.idle) {
        tally.agedKeys += 1;
        tally.agedBytes += key.bytes;
        tally.coldBytes += *key.idle >= KeySample::kColdAfter ? key.bytes : 0;
    }
}

void SlotSamples::finish(const SlotSet& slots) {
    for (const Slot slot : slots.list()) {
        m_finished[slot] = std::exchange(m_current[slot], {});
    }
}

void SlotSamples::focus(Slot slot, SlotSample sample) {
    constexpr std::size_t mostFocused = 16;
    std::erase(m_focused, slot);
    m_focused.push_front(slot);
    m_focused.resize(std::min(m_focused.size(), mostFocused));
    if (sample.keys >= of(slot).keys) {
        m_finished[slot].sample = std::move(sample);
    }
}

const SlotSamples::Tally& SlotSamples::tallyOf(Slot slot) const {
    return m_current[slot].sample.keys > m_finished[slot].sample.keys ? m_current[slot] : m_finished[slot];
}

KeySample SlotSamples::summary(const SlotData& data) const {
    constexpr int mostNotable = 40;
    KeySample summary;
    std::vector<double> largest(kSlotCount);
    double allKeys = 0;
    double sizedKeys = 0;
    double agedBytes = 0;
    double coldBytes = 0;
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        const Tally& tally = tallyOf(slot);
        const double keys = data.keys.at(slot).value_or(0);
        allKeys += keys;
        largest[slot] = keys > 0 ? tally.sample.largest() : 0;
        if (keys > 0 && tally.sample.keys > 0) {
            sizedKeys += std::min(keys, tally.sample.keys);
            summary.agedKeys += tally.agedKeys;
            // A large slot is sampled more thinly, so each of its keys stands for more.
            agedBytes += tally.agedBytes * keys / tally.sample.keys;
            coldBytes += tally.coldBytes * keys / tally.sample.keys;
        }
    }
    summary.coverage = allKeys > 0 ? sizedKeys / allKeys : data.keys.available() ? 1 : 0;
    summary.coldShare = agedBytes > 0 ? Figure(coldBytes / agedBytes) : std::nullopt;

    const SlotMetric biggestKeys(SlotMetric::Basis::Measured, SlotMetric::Unit::Bytes, std::move(largest));
    std::vector<Slot> notable(m_focused.begin(), m_focused.end());
    for (const SlotMetric* metric : {&data.keys, &data.memory, &data.traffic, &biggestKeys}) {
        std::ranges::copy(metric->heaviest(mostNotable), std::back_inserter(notable));
    }
    for (const Slot slot : notable) {
        if (biggestKeys.at(slot) > 0) {
            summary.slots.try_emplace(slot, of(slot));
        }
    }
    return summary;
}

} // namespace slotscope
