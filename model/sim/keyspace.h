#pragma once

#include "sim/key_catalog.h"

#include <map>

namespace slotscope::sim {

struct Tally {
    std::int64_t keys = 0;
    std::int64_t bytes = 0;

    Tally& operator+=(Tally other) { return *this = {keys + other.keys, bytes + other.bytes}; }
    Tally& operator-=(Tally other) { return *this = {keys - other.keys, bytes - other.bytes}; }
};

/// Which of the catalog's keys one shard holds, as runs of key numbers.
class Keyspace {
public:
    /// Starts with all the keys of `slots`.
    explicit Keyspace(const KeyCatalog& catalog, const SlotSet& slots = {});

    Tally total() const { return m_total; }
    Tally tally(Slot slot) const;
    bool contains(Key key) const;
    /// Up to `limit` keys in order, from `start` to the end of the slot `last`.
    std::vector<Key> list(Key start, Slot last, std::int64_t limit) const;

    void add(Key key);
    void remove(Key key);
    /// Returns what the slot held.
    Tally drop(Slot slot);
    /// Moves the slot's keys from `source` to here, in place of any that were here.
    void take(Slot slot, Keyspace& source);

private:
    struct Run {
        std::int64_t first = 0;
        std::int64_t end = 0;
    };

    const KeyCatalog& m_catalog;
    std::map<Slot, std::vector<Run>> m_runs; ///< sorted, not touching, and never empty
    Tally m_total;
};

} // namespace slotscope::sim
