#include "sim/key_catalog.h"

#include "cluster/text.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace slotscope::sim {
namespace {

using Suffix = std::array<char, 4>;
constexpr std::string_view kBlankSuffix = "0000";

// For each slot, a suffix that hashes to it.
const std::vector<Suffix>& suffixes() {
    static const auto table = [] {
        constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
        std::vector<Suffix> found(kSlotCount);
        for (std::uint64_t attempt = 0, missing = kSlotCount; missing > 0; ++attempt) {
            Suffix suffix;
            std::uint64_t bits = Noise().bits(attempt);
            for (char& digit : suffix) {
                digit = digits[bits % digits.size()];
                bits /= digits.size();
            }
            if (Suffix& entry = found[keySlot({suffix.data(), suffix.size()})]; entry[0] == 0) {
                entry = suffix;
                --missing;
            }
        }
        return found;
    }();
    return table;
}

// The CRC is linear: swapping the blank suffix for another changes the slot by the XOR of their own slots.
void steerTo(Slot slot, std::string& name) {
    name += kBlankSuffix;
    const Suffix& suffix = suffixes()[slot ^ keySlot(name) ^ keySlot(kBlankSuffix)];
    std::ranges::copy(suffix, name.end() - std::ssize(suffix));
}

// 1 in the middle of a band, fading to 0 at its edges.
double depthIn(SlotRange band, Slot slot) {
    return Noise::ease(std::min(slot - band.first, band.last - slot) / (0.3 * band.size()));
}

} // namespace

KeyCatalog::KeyCatalog(const Scenario::Data& data, Noise noise) : m_prefix(data.prefix), m_noise(noise) {
    addUntagged(data);
    for (const Scenario::Tags& tags : data.tags) {
        addTagged(tags);
    }
    std::ranges::sort(m_populations, {},
                      [](const Population& population) { return std::tie(population.slot, population.tag); });

    m_trafficBefore.push_back(0);
    for (std::size_t index = 0; index < m_populations.size(); ++index) {
        Population& population = m_populations[index];
        if (population.tag.empty()) {
            m_firstOfSlot.push_back(index);
        } else {
            population.firstIndex = m_populations[index - 1].firstIndex + m_populations[index - 1].count;
        }
        m_trafficBefore.push_back(m_trafficBefore.back() + (population.count > 0 ? population.traffic : 0));
    }
    m_firstOfSlot.push_back(m_populations.size());
}

KeyCatalog::Population KeyCatalog::madeUp(const Scenario::Data& data, Slot slot) const {
    const double swell = m_noise[0].smooth(slot / 420.0);
    double keys = 1 + 0.07 * swell + 0.09 * m_noise[1].around(slot);
    double traffic = 1 + 0.12 * swell + 0.15 * m_noise[3].around(slot);
    for (const Scenario::Band& band : data.bands) {
        const double depth = depthIn(band.slots, slot);
        keys *= std::lerp(1.0, band.keys, depth);
        traffic *= std::lerp(1.0, band.traffic, depth);
    }
    return {.slot = slot,
            .count = std::llround(keys * static_cast<double>(data.keys) / kSlotCount),
            .keyBytes = std::round(data.keyBytes * (1 + 0.06 * m_noise[2].around(slot))),
            .traffic = traffic};
}

void KeyCatalog::addUntagged(const Scenario::Data& data) {
    double allTraffic = 0;
    m_populations.reserve(kSlotCount);
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        if (data.slots.empty()) {
            m_populations.push_back(madeUp(data, slot));
        } else {
            const auto [keys, bytes, traffic] = data.slots.at(slot);
            m_populations.push_back({.slot = slot,
                                     .count = keys,
                                     .keyBytes = keys > 0 ? bytes / static_cast<double>(keys) : data.keyBytes,
                                     .traffic = keys > 0 ? traffic : 0});
        }
        allTraffic += m_populations.back().traffic;
    }
    double share = 1;
    for (const Scenario::Tags& tags : data.tags) {
        share -= tags.trafficShare;
    }
    for (Population& population : m_populations) {
        population.traffic *= allTraffic > 0 ? share / allTraffic : 0;
    }
}

void KeyCatalog::addTagged(const Scenario::Tags& tags) {
    const auto weight = [](int rank) { return 1 / std::sqrt(rank); };
    double allWeights = 0;
    for (int rank = 1; rank <= tags.count; ++rank) {
        allWeights += weight(rank);
    }
    for (int rank = 1; rank <= tags.count; ++rank) {
        const std::string tag =
            tags.count == 1 ? tags.name : fmt::format("{}:{}", tags.name, 1000 + 37 * rank);
        const double share = weight(rank) / allWeights;
        m_populations.push_back({.slot = keySlot(tag),
                                 .tag = tag,
                                 .count = std::llround(share * static_cast<double>(tags.keys)),
                                 .keyBytes = static_cast<double>(tags.keyBytes),
                                 .traffic = share * tags.trafficShare});
    }
}

std::span<const KeyCatalog::Population> KeyCatalog::populationsOf(Slot slot) const {
    return {m_populations.data() + m_firstOfSlot[slot], m_populations.data() + m_firstOfSlot[slot + 1]};
}

std::int64_t KeyCatalog::count(Slot slot) const {
    const Population& last = populationsOf(slot).back();
    return last.firstIndex + last.count;
}

// Keys lie end to end with their borders shaken, so that sizes differ and yet any run of them sums at once.
std::int64_t KeyCatalog::bytesBefore(const Population& population, std::int64_t index) const {
    const auto keys = std::clamp<std::int64_t>(index - population.firstIndex, 0, population.count);
    const double shake =
        keys == 0 || keys == population.count ? 0 : m_noise.around(index * kSlotCount + population.slot);
    return std::llround((static_cast<double>(keys) + 0.3 * shake) * population.keyBytes);
}

std::int64_t KeyCatalog::bytes(Slot slot, std::int64_t first, std::int64_t end) const {
    const std::int64_t listed = count(slot);
    std::int64_t bytes = (std::max(end, listed) - std::max(first, listed)) *
                         std::llround(populationsOf(slot).front().keyBytes);
    for (const Population& population : populationsOf(slot)) {
        bytes += bytesBefore(population, end) - bytesBefore(population, first);
    }
    return bytes;
}

const KeyCatalog::Population& KeyCatalog::populationOf(Key key) const {
    const auto populations = populationsOf(key.slot);
    return key.index >= count(key.slot)
               ? populations.front()
               : *std::prev(std::ranges::upper_bound(populations, key.index, {}, &Population::firstIndex));
}

std::vector<const KeyCatalog::Population*> KeyCatalog::tagged(std::string_view name) const {
    std::vector<const Population*> found;
    for (const Population& population : m_populations) {
        const std::string_view tag = population.tag;
        if (!tag.empty() && population.count > 0 && (tag == name || tag.substr(0, tag.rfind(':')) == name)) {
            found.push_back(&population);
        }
    }
    return found;
}

// "prefix:number:suffix", or "{tag}:prefix:number".
std::string KeyCatalog::name(Key key) const {
    const std::string& tag = populationOf(key).tag;
    const fmt::format_int number(key.index * kSlotCount + key.slot);
    std::string name;
    name.reserve(m_prefix.size() + tag.size() + number.size() + 8);
    if (!tag.empty()) {
        name.append("{").append(tag).append("}:");
    }
    name.append(m_prefix).append(":").append(number.data(), number.size());
    if (tag.empty()) {
        steerTo(key.slot, name.append(":"));
    }
    return name;
}

std::optional<Key> KeyCatalog::find(std::string_view name) const {
    const std::string_view numbered = name.starts_with('{') ? name : name.substr(0, name.rfind(':'));
    const auto number = parseNumber<std::int64_t>(numbered.substr(numbered.rfind(':') + 1));
    if (!number || *number < 0 || *number / kSlotCount >= kMaxKeyIndex) {
        return std::nullopt;
    }
    const Key key{static_cast<Slot>(*number % kSlotCount), *number / kSlotCount};
    return this->name(key) == name ? std::optional(key) : std::nullopt;
}

double KeyCatalog::traffic(SlotRange slots) const {
    return m_trafficBefore[m_firstOfSlot[slots.last + 1]] - m_trafficBefore[m_firstOfSlot[slots.first]];
}

double KeyCatalog::traffic(const SlotSet& slots) const {
    double share = 0;
    for (const SlotRange range : slots.ranges()) {
        share += traffic(range);
    }
    return share;
}

std::optional<Key> KeyCatalog::pick(const SlotSet& slots, Noise noise) const {
    double point = noise.unit(0) * traffic(slots);
    for (const SlotRange range : slots.ranges()) {
        if (point < traffic(range)) {
            const auto first =
                m_trafficBefore.begin() + static_cast<std::ptrdiff_t>(m_firstOfSlot[range.first]);
            const auto end =
                m_trafficBefore.begin() + static_cast<std::ptrdiff_t>(m_firstOfSlot[range.last + 1]);
            const Population& population =
                m_populations[std::upper_bound(first, end, *first + point) - m_trafficBefore.begin() - 1];
            return population.at(std::pow(noise.unit(1), 3));
        }
        point -= traffic(range);
    }
    return std::nullopt;
}

} // namespace slotscope::sim
