#include "sim/keyspace.h"

#include <algorithm>

namespace slotscope::sim {

Keyspace::Keyspace(const KeyCatalog& catalog, const SlotSet& slots) : m_catalog(catalog) {
    for (const Slot slot : slots.list()) {
        if (const std::int64_t count = catalog.count(slot); count > 0) {
            m_runs.emplace_hint(m_runs.end(), slot, std::vector<Run>{{0, count}});
            m_total += {count, catalog.bytes(slot, 0, count)};
        }
    }
}

Tally Keyspace::tally(Slot slot) const {
    Tally tally;
    if (const auto held = m_runs.find(slot); held != m_runs.end()) {
        for (const auto [first, end] : held->second) {
            tally += {end - first, m_catalog.bytes(slot, first, end)};
        }
    }
    return tally;
}

bool Keyspace::contains(Key key) const {
    const auto held = m_runs.find(key.slot);
    if (held == m_runs.end()) {
        return false;
    }
    const auto run = std::ranges::upper_bound(held->second, key.index, {}, &Run::end);
    return run != held->second.end() && run->first <= key.index;
}

std::vector<Key> Keyspace::list(Key start, Slot last, std::int64_t limit) const {
    std::vector<Key> keys;
    for (auto held = m_runs.lower_bound(start.slot);
         held != m_runs.end() && held->first <= last && std::ssize(keys) < limit; ++held) {
        const std::int64_t from = held->first == start.slot ? start.index : 0;
        for (const auto [first, end] : held->second) {
            for (auto index = std::max(first, from); index < end && std::ssize(keys) < limit; ++index) {
                keys.push_back({held->first, index});
            }
        }
    }
    return keys;
}

void Keyspace::add(Key key) {
    if (contains(key)) {
        return;
    }
    m_total += {1, m_catalog.bytes(key)};
    std::vector<Run>& runs = m_runs[key.slot];
    const auto run = std::ranges::lower_bound(runs, key.index, {}, &Run::end);
    if (run == runs.end() || run->first > key.index + 1) {
        runs.insert(run, {key.index, key.index + 1});
    } else if (run->first == key.index + 1) {
        --run->first;
    } else if (const auto next = std::next(run); next != runs.end() && next->first == key.index + 1) {
        run->end = next->end;
        runs.erase(next);
    } else {
        ++run->end;
    }
}

void Keyspace::remove(Key key) {
    if (!contains(key)) {
        return;
    }
    m_total -= {1, m_catalog.bytes(key)};
    std::vector<Run>& runs = m_runs[key.slot];
    const auto run = std::ranges::upper_bound(runs, key.index, {}, &Run::end);
    const Run before{run->first, key.index};
    run->first = key.index + 1;
    const auto after = run->first == run->end ? runs.erase(run) : run;
    if (before.first < before.end) {
        runs.insert(after, before);
    }
    if (runs.empty()) {
        m_runs.erase(key.slot);
    }
}

Tally Keyspace::drop(Slot slot) {
    const Tally dropped = tally(slot);
    m_total -= dropped;
    m_runs.erase(slot);
    return dropped;
}

void Keyspace::take(Slot slot, Keyspace& source) {
    drop(slot);
    const Tally moved = source.tally(slot);
    m_runs.insert(source.m_runs.extract(slot));
    m_total += moved;
    source.m_total -= moved;
}

} // namespace slotscope::sim
