#include "sim/keyspace.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

constexpr std::int64_t kEntryBytes = 48;

Key writtenKey(std::string_view name) {
    return {keySlot(name), kMaxKeyIndex + static_cast<std::int64_t>(std::hash<std::string_view>()(name) %
                                                                    (kMaxKeyIndex / 2))};
}

} // namespace

Keyspace::Keyspace(const KeyCatalog& catalog, const SlotSet& slots) : m_catalog(catalog) {
    for (const Slot slot : slots.list()) {
        add(slot, {0, catalog.count(slot)});
    }
}

std::span<const Run> Keyspace::runsOf(Slot slot) const {
    const auto held = m_runs.find(slot);
    return held == m_runs.end() ? std::span<const Run>() : held->second;
}

Tally Keyspace::tally(Slot slot, Run run) const {
    if (run.first < kMaxKeyIndex) {
        return {run.end - run.first, m_catalog.bytes(slot, run.first, run.end)};
    }
    Tally tally;
    for (std::int64_t index = run.first; index < run.end; ++index) {
        tally += {1, bytes({slot, index})};
    }
    return tally;
}

Tally Keyspace::tally(Slot slot) const {
    Tally sum;
    for (const Run run : runsOf(slot)) {
        sum += tally(slot, run);
    }
    return sum;
}

bool Keyspace::contains(Key key) const {
    const auto runs = runsOf(key.slot);
    const auto run = std::ranges::upper_bound(runs, key.index, {}, &Run::end);
    return run != runs.end() && run->first <= key.index;
}

std::optional<Key> Keyspace::find(std::string_view name) const {
    if (const auto key = m_catalog.find(name); key && contains(*key)) {
        return key;
    }
    const auto written = m_written.empty() ? m_written.end() : m_written.find(writtenKey(name));
    return written == m_written.end() ? std::nullopt : std::optional(written->first);
}

std::string Keyspace::name(Key key) const {
    return key.index < kMaxKeyIndex ? m_catalog.name(key) : m_written.at(key).name;
}

std::int64_t Keyspace::bytes(Key key) const {
    if (key.index < kMaxKeyIndex) {
        return m_catalog.bytes(key);
    }
    const Written& written = m_written.at(key);
    return kEntryBytes + std::ssize(written.name) + std::ssize(written.value);
}

const std::string* Keyspace::value(Key key) const {
    return key.index < kMaxKeyIndex ? nullptr : &m_written.at(key).value;
}

void Keyspace::listRun(Slot slot, Run within, std::int64_t limit, std::vector<Key>& keys) const {
    const auto runs = runsOf(slot);
    for (auto run = std::ranges::upper_bound(runs, within.first, {}, &Run::end);
         run != runs.end() && run->first < within.end && std::ssize(keys) < limit; ++run) {
        for (auto index = std::max(run->first, within.first);
             index < std::min(run->end, within.end) && std::ssize(keys) < limit; ++index) {
            keys.push_back({slot, index});
        }
    }
}

std::vector<Key> Keyspace::list(Key start, Slot last, std::int64_t limit) const {
    std::vector<Key> keys;
    for (auto held = m_runs.lower_bound(start.slot);
         held != m_runs.end() && held->first <= last && std::ssize(keys) < limit; ++held) {
        listRun(held->first, {held->first == start.slot ? start.index : 0, 2 * kMaxKeyIndex}, limit, keys);
    }
    return keys;
}

std::vector<Key> Keyspace::sample(Slot slot, std::int64_t limit) const {
    const auto heldBelow = [&](std::int64_t border) {
        std::int64_t held = 0;
        for (const auto [first, end] : runsOf(slot)) {
            held += std::clamp(border, first, end) - first;
        }
        return static_cast<double>(held);
    };
    const double share = std::min(1.0, static_cast<double>(limit) / heldBelow(2 * kMaxKeyIndex));
    std::vector<Key> keys;
    for (const KeyCatalog::Population& population : m_catalog.populationsOf(slot)) {
        const Run run{population.firstIndex, population.firstIndex + population.count};
        listRun(slot, run, std::llround(share * heldBelow(run.end)), keys);
    }
    listRun(slot, {m_catalog.count(slot), 2 * kMaxKeyIndex}, limit, keys);
    return keys;
}

std::optional<Key> Keyspace::pick(Noise noise) const {
    if (m_total.keys == 0) {
        return std::nullopt;
    }
    if (m_keysThrough.empty()) {
        std::int64_t keys = 0;
        for (const auto& [slot, runs] : m_runs) {
            for (const auto [first, end] : runs) {
                keys += end - first;
            }
            m_keysThrough.emplace_back(keys, slot);
        }
    }
    const auto ordinal = static_cast<std::int64_t>(noise.bits(0) % m_total.keys);
    const auto [through, slot] = *std::ranges::upper_bound(m_keysThrough, std::pair(ordinal, kSlotCount));
    std::int64_t fromEnd = through - ordinal;
    auto run = runsOf(slot).rbegin();
    for (; fromEnd > run->end - run->first; ++run) {
        fromEnd -= run->end - run->first;
    }
    return Key{slot, run->end - fromEnd};
}

void Keyspace::add(Slot slot, Run run) {
    if (run.first >= run.end) {
        return;
    }
    remove(slot, run);
    const Tally added = tally(slot, run);
    m_total += added;
    m_writtenBytes += run.first < kMaxKeyIndex ? 0 : added.bytes;
    m_keysThrough.clear();
    std::vector<Run>& runs = m_runs[slot];
    const auto at = std::ranges::lower_bound(runs, run.first, {}, &Run::end);
    if (at == runs.end() || at->first > run.end) {
        runs.insert(at, run);
    } else if (at->first == run.end) {
        at->first = run.first;
    } else if (const auto next = std::next(at); next != runs.end() && next->first == run.end) {
        at->end = next->end;
        runs.erase(next);
    } else {
        at->end = run.end;
    }
}

void Keyspace::write(const std::string& name, std::string value) {
    if (const auto old = find(name)) {
        remove(*old);
    }
    const Key key = writtenKey(name);
    m_written[key] = {name, std::move(value)};
    add(key);
}

void Keyspace::copy(Key key, const Keyspace& source) {
    if (const std::string* written = source.value(key)) {
        write(source.name(key), *written);
        return;
    }
    if (!m_written.empty()) {
        remove(writtenKey(source.name(key)));
    }
    add(key);
}

void Keyspace::take(Slot slot, Keyspace& source) {
    if (&source == this) {
        return;
    }
    drop(slot);
    m_written.insert(source.m_written.lower_bound({slot, 0}), source.m_written.lower_bound({slot + 1, 0}));
    for (const Run run : source.runsOf(slot)) {
        add(slot, run);
    }
    source.drop(slot);
}

Tally Keyspace::remove(Slot slot, Run cut) {
    const auto held = m_runs.find(slot);
    if (held == m_runs.end()) {
        return {};
    }
    std::vector<Run>& runs = held->second;
    const auto from = std::ranges::upper_bound(runs, cut.first, {}, &Run::end);
    const auto to = std::ranges::lower_bound(from, runs.end(), cut.end, {}, &Run::first);
    if (from == to || cut.first >= cut.end) {
        return {};
    }
    Tally removed;
    for (const Run run : std::span(from, to)) {
        const Tally part = tally(slot, {std::max(run.first, cut.first), std::min(run.end, cut.end)});
        removed += part;
        m_writtenBytes -= run.first < kMaxKeyIndex ? 0 : part.bytes;
    }
    m_total -= removed;
    m_keysThrough.clear();
    m_written.erase(m_written.lower_bound({slot, cut.first}), m_written.lower_bound({slot, cut.end}));
    const std::array remains{Run{cut.end, std::prev(to)->end}, Run{from->first, cut.first}};
    auto at = runs.erase(from, to);
    for (const Run rest : remains) {
        at = rest.first < rest.end ? runs.insert(at, rest) : at;
    }
    if (runs.empty()) {
        m_runs.erase(held);
    }
    return removed;
}

Tally Keyspace::evict(std::int64_t bytes) {
    constexpr std::int64_t slotsAtOnce = 64;
    Tally evicted;
    while (evicted.bytes < bytes && !m_runs.empty()) {
        const auto next = m_runs.lower_bound(m_nextToEvict);
        const Slot slot = (next == m_runs.end() ? m_runs.begin() : next)->first;
        const Run oldest = runsOf(slot).front();
        const std::int64_t keyBytes = std::max<std::int64_t>(1, this->bytes({slot, oldest.first}));
        const std::int64_t keys = std::min(1 + bytes / slotsAtOnce / keyBytes, oldest.end - oldest.first);
        evicted += remove(slot, {oldest.first, oldest.first + keys});
        m_nextToEvict = slot + 1;
    }
    return evicted;
}

Tally Keyspace::clear() {
    m_runs.clear();
    m_written.clear();
    m_writtenBytes = 0;
    return std::exchange(m_total, {});
}

} // namespace slotscope::sim
