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

/// Which keys one shard holds: the catalog's as runs of numbers, and those that a client has set one by one.
class Keyspace {
public:
    /// Starts with all the keys of `slots`.
    explicit Keyspace(const KeyCatalog& catalog, const SlotSet& slots = {});

    Tally total() const { return m_total; }
    Tally tally(Slot slot) const;
    bool contains(Key key) const;
    /// The key of this name, if it is here.
    std::optional<Key> find(std::string_view name) const;
    std::string name(Key key) const;
    std::int64_t bytes(Key key) const;
    /// Null for a key of the catalog, which has no value.
    const std::string* value(Key key) const;
    /// What the keys that clients have set take.
    std::int64_t writtenBytes() const { return m_writtenBytes; }

    /// Up to `limit` keys in order, from `start` to the end of the slot `last`.
    std::vector<Key> list(Key start, Slot last, std::int64_t limit) const;
    /// Up to `limit` of a slot's keys, with each hash tag in proportion, as a hash table would give them.
    std::vector<Key> sample(Slot slot, std::int64_t limit) const;
    /// Any key as likely as another.
    std::optional<Key> pick(Noise noise) const;

    void add(Slot slot, Run run);
    void add(Key key) { add(key.slot, {key.index, key.index + 1}); }
    /// Each of these three replaces a key of the same name.
    void write(const std::string& name, std::string value);
    void copy(Key key, const Keyspace& source);
    void take(Slot slot, Keyspace& source);

    /// Each of these returns what it took away.
    Tally remove(Slot slot, Run cut);
    Tally remove(Key key) { return remove(key.slot, {key.index, key.index + 1}); }
    Tally drop(Slot slot) { return remove(slot, {0, 2 * kMaxKeyIndex}); }
    /// Frees at least `bytes`, if there are that many, from the oldest keys of one slot after another.
    Tally evict(std::int64_t bytes);
    Tally clear();

private:
    struct Written {
        std::string name;
        std::string value;
    };

    std::span<const Run> runsOf(Slot slot) const;
    Tally tally(Slot slot, Run run) const;
    void listRun(Slot slot, Run within, std::int64_t limit, std::vector<Key>& keys) const;

    const KeyCatalog& m_catalog;
    std::map<Slot, std::vector<Run>> m_runs; ///< sorted, not touching, and never empty
    std::map<Key, Written> m_written;        ///< numbered from kMaxKeyIndex up, by a hash of the name
    Tally m_total;
    std::int64_t m_writtenBytes = 0;
    Slot m_nextToEvict = 0;
    mutable std::vector<std::pair<std::int64_t, Slot>> m_keysThrough; ///< for pick(); emptied by any change
};

} // namespace slotscope::sim
