#include "diagnose/key_evidence.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {
namespace {

/// Several lines are a key each, spaces and all; a single line is split at its spaces. Quotes, as redis-cli
/// and MONITOR print them, are not part of a key.
std::vector<std::string> splitKeys(std::string_view text) {
    text = trimmed(text);
    const char separator = text.find('\n') != std::string_view::npos ? '\n' : ' ';
    std::vector<std::string> keys;
    while (!text.empty()) {
        const bool quoted = text.front() == '"' && text.find('"', 1) != std::string_view::npos;
        text.remove_prefix(quoted ? 1 : 0);
        const std::string_view key = takeUntil(text, quoted ? '"' : separator);
        keys.emplace_back(quoted ? key : trimmed(key));
        text = trimmed(text);
    }
    return keys;
}

} // namespace

std::vector<TagWeight> tagWeights(const ClusterState& state, const SlotSet& slots) {
    std::vector<TagWeight> tags;
    for (const auto& [slot, sample] : state.slots.sample->slots) {
        const Figure keys = state.slots.keys.at(slot);
        const Figure memory = state.slots.memory.at(slot);
        if (!keys || sample.bytes <= 0 || !slots.contains(slot)) {
            continue;
        }
        for (const SlotSample::Tag& tag : sample.tags) {
            const bool ownsBiggest =
                !sample.biggest.empty() && hashTag(sample.biggest.front().name) == tag.name;
            // A handful of keys says nothing of how many more there are, and is taken as it was seen.
            const bool scales = tag.keys >= 20;
            tags.push_back({{PrivateName::Kind::Tag, tag.name},
                            slot,
                            scales ? *keys * tag.keys / sample.keys : tag.keys,
                            !scales  ? tag.bytes
                            : memory ? Figure(*memory * tag.bytes / sample.bytes)
                                     : std::nullopt,
                            sample.keys != *keys,
                            ownsBiggest && sample.largest() > tag.bytes / 2});
        }
    }
    std::ranges::stable_sort(tags, std::greater(),
                             [](const TagWeight& tag) { return std::pair(tag.memory, tag.keys); });
    return tags;
}

std::vector<SurveyedKey> biggestKeys(const ClusterState& state, const SlotSet& slots) {
    constexpr std::size_t most = 50;
    std::vector<SurveyedKey> keys;
    for (const auto& [slot, sample] : state.slots.sample->slots) {
        for (const SlotSample::Key& key : sample.biggest) {
            if (slots.contains(slot)) {
                keys.push_back({{PrivateName::Kind::Key, key.name}, slot, key.bytes});
            }
        }
    }
    std::ranges::stable_sort(keys, std::greater(), &SurveyedKey::bytes);
    keys.resize(std::min(keys.size(), most));
    return keys;
}

Exhibit tagExhibit(const ClusterState& state, const std::vector<TagWeight>& tags, const SlotSet& whole) {
    const bool oneSlot = whole.size() == 1;
    Exhibit exhibit{"Hash tags",
                    {"Slot", "Shard", "Keys", "Memory", oneSlot ? "Of the slot" : "Of the cluster"},
                    "Share of the memory",
                    "Hash tag",
                    state.slots.sample->basis()};
    const Figure total = state.slots.memory.sum(whole & state.topology->covered());
    for (const TagWeight& tag : tags) {
        const Figure share = ratio(tag.memory, total);
        exhibit.rows.push_back({{cell::slot(tag.slot), cell::words(ownerName(state, tag.slot)),
                                 cell::about(cell::count(tag.keys), tag.estimated),
                                 cell::about(cell::bytes(tag.memory)), cell::about(cell::percent(share))},
                                share,
                                {},
                                tag.slot,
                                tag.name});
    }
    return exhibit;
}

Exhibit bigKeyExhibit(const ClusterState& state, const std::vector<SurveyedKey>& keys) {
    Exhibit exhibit{"Biggest keys",
                    {"Size", "Slot", "Shard"},
                    "Against the biggest",
                    "Key",
                    state.slots.sample->basis() +
                        " A server judges a collection's size by five of its elements."};
    for (const SurveyedKey& key : keys) {
        exhibit.rows.push_back({{cell::about(cell::bytes(key.bytes)), cell::slot(key.slot),
                                 cell::words(ownerName(state, key.slot))},
                                ratio(key.bytes, keys.front().bytes),
                                {},
                                key.slot,
                                key.name});
    }
    return exhibit;
}

Exhibit keySlotExhibit(const ClusterState& state, std::string_view pasted) {
    const std::vector<std::string> keys = splitKeys(pasted);
    std::map<Slot, int> company;
    for (const std::string& key : keys) {
        ++company[keySlot(key)];
    }
    Exhibit exhibit{"Keys and their slots", {"Slot", "Shard", "Keys in that slot"}, {}, "Key"};
    exhibit.note = keys.empty() ? "Paste the keys of a command, to see which of them share a slot."
                   : company.size() == 1
                       ? "All are in one slot, so one command can take them all."
                       : fmt::format("They are in {}: one command for them all fails with CROSSSLOT.",
                                     counted(std::ssize(company), "slot"));
    for (const std::string& key : keys) {
        const Slot slot = keySlot(key);
        exhibit.rows.push_back(
            {{cell::slot(slot), cell::words(ownerName(state, slot)), cell::count(company[slot])},
             {},
             {},
             slot,
             PrivateName{PrivateName::Kind::Key, key}});
    }
    std::ranges::stable_sort(
        exhibit.rows, {}, [&](const Exhibit::Row& row) { return std::pair(-company[*row.slot], *row.slot); });
    return exhibit;
}

} // namespace slotscope
