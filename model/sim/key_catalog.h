#pragma once

#include "sim/noise.h"
#include "sim/scenario.h"

#include <span>

namespace slotscope::sim {

/// A key is its slot and a number that counts from 0 there.
struct Key {
    Slot slot = 0;
    std::int64_t index = 0;

    auto operator<=>(const Key&) const = default;
};

/// The numbers of one slot's keys from `first` up to `end`.
struct Run {
    std::int64_t first = 0;
    std::int64_t end = 0;
};

/// The catalog's keys have numbers below this.
inline constexpr std::int64_t kMaxKeyIndex = std::int64_t{1} << 48U;

/// Every key that a scenario has, wherever it is now: names, sizes and traffic, computed rather than stored.
/// The numbers from count() up are for keys that the workload makes later.
class KeyCatalog {
public:
    /// Keys of one slot that are alike.
    struct Population {
        Slot slot = 0;
        std::string tag;
        std::int64_t count = 0;
        double keyBytes = 0;
        double traffic = 0;
        std::int64_t firstIndex = 0;

        Key at(double share) const {
            return {slot, firstIndex + static_cast<std::int64_t>(share * static_cast<double>(count))};
        }
    };

    KeyCatalog(const Scenario::Data& data, Noise noise);

    std::int64_t count(Slot slot) const;
    std::int64_t bytes(Slot slot, std::int64_t first, std::int64_t end) const;
    std::int64_t bytes(Key key) const { return bytes(key.slot, key.index, key.index + 1); }

    std::string name(Key key) const;
    std::optional<Key> find(std::string_view name) const;

    /// The keys without a tag come first.
    std::span<const Population> populationsOf(Slot slot) const;
    const Population& populationOf(Key key) const;
    /// Those that the scenario's Tags of this name made.
    std::vector<const Population*> tagged(std::string_view name) const;

    /// The share of the cluster's commands that go to these slots.
    double traffic(SlotRange slots) const;
    double traffic(const SlotSet& slots) const;
    /// A key in `slots`, the busy ones more often; nothing if none of them has traffic.
    std::optional<Key> pick(const SlotSet& slots, Noise noise) const;

private:
    void addUntagged(const Scenario::Data& data);
    Population madeUp(const Scenario::Data& data, Slot slot) const;
    void addTagged(const Scenario::Tags& tags);
    std::int64_t bytesBefore(const Population& population, std::int64_t index) const;

    std::string m_prefix;
    Noise m_noise;
    std::vector<Population> m_populations; ///< by slot, each starting with its untagged keys
    std::vector<std::size_t> m_firstOfSlot;
    std::vector<double> m_trafficBefore; ///< for each population
};

} // namespace slotscope::sim
