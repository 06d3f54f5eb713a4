#include "widgets/search/search_hits.h"

#include "cluster/placement.h"
#include "widgets/parts/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <iterator>

namespace slotscope {
namespace {

constexpr std::size_t kMostNodeHits = 50;

/// Whether each typed word begins a word of `text`. Articles need not.
bool hasWords(const QString& text, const QStringList& words) {
    const QString spaced = " " + text;
    return std::ranges::all_of(words, [&](const QString& word) {
        return spaced.contains(" " + word, Qt::CaseInsensitive) ||
               (words.size() > 1 && (word == "a" || word == "an" || word == "the"));
    });
}

SearchHit slotHit(const QString& kind, const QString& title, Slot slot, const ClusterState& state,
                  ViewContext& context) {
    const Node* owner = state.topology->ownerOf(slot);
    const Shard* shard = owner != nullptr ? state.shardOf(owner->id) : nullptr;
    return {kind,
            title,
            qs((kind == "Key" ? fmt::format("slot {}, ", slot) : "") +
               (shard != nullptr ? "on " + shard->name() : "without an owner")),
            [&context, slot] { Q_EMIT context.navigation.slotWanted(slot); },
            {},
            shard != nullptr ? shard->number : 0};
}

void addNumbered(std::vector<SearchHit>& hits, const QString& text, const ClusterState& state,
                 ViewContext& context) {
    static const QRegularExpression numbered(R"(^(slots?|shard)?\s*(\d{1,5})(?:\s*[-–]\s*(\d{1,5}))?$)",
                                             QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = numbered.match(text);
    if (!match.hasMatch()) {
        return;
    }
    const QString noun = match.captured(1).toLower();
    const int first = match.captured(2).toInt();
    const int last = match.captured(3).isEmpty() ? first : match.captured(3).toInt();
    if (noun != "shard" && first == last && first < kSlotCount) {
        hits.push_back(slotHit("Slot", QString("Slot %1").arg(first), first, state, context));
    } else if (noun != "shard" && first < last && last < kSlotCount) {
        hits.push_back(
            {"Slots", QString("Slots %1–%2").arg(first).arg(last), "select them", [&context, first, last] {
                 context.selection.setSlots(SlotSet(first, last));
                 Q_EMIT context.navigation.viewWanted("slots");
             }});
    }
    if (const Shard* shard = state.shardNumbered(first);
        shard != nullptr && first == last && !noun.startsWith("slot")) {
        const Node& primary = state.primaryOf(*shard);
        hits.push_back({"Shard",
                        qs(shard->name()),
                        qs(primary.name()),
                        [&context, id = primary.id] { Q_EMIT context.navigation.nodeWanted(id); },
                        {},
                        first});
    }
}

void addNodeHits(std::vector<SearchHit>& hits, const QString& text, const ClusterState& state,
                 ViewContext& context) {
    constexpr qsizetype kShortestId = 4;
    const auto matches = [&](const Node& node) {
        return qs(node.name() + '\n' + node.hostname + '\n' + hostOf(state, node) + '\n' +
                  zoneOf(state, node))
                   .contains(text, Qt::CaseInsensitive) ||
               (text.size() >= kShortestId && qs(node.id).startsWith(text, Qt::CaseInsensitive));
    };
    const std::size_t most = hits.size() + kMostNodeHits;
    for (const Node& node : state.nodes()) {
        if (hits.size() < most && matches(node)) {
            const Shard* shard = state.shardOf(node.id);
            hits.push_back(
                {"Node",
                 qs(node.name()),
                 qs(std::string(roleName(node.role)) + (shard != nullptr ? " of " + shard->name() : "")),
                 [&context, id = node.id] { Q_EMIT context.navigation.nodeWanted(id); },
                 {},
                 shard != nullptr ? shard->number : 0});
        }
    }
}

} // namespace

std::vector<SearchHit> searchFor(const QString& text, const Observation& seen,
                                 const std::vector<SearchHit>& actions, ViewContext& context) {
    const QString wanted = text.trimmed();
    if (wanted.isEmpty()) {
        return actions;
    }
    const QStringList words = wanted.split(' ', Qt::SkipEmptyParts);
    std::vector<SearchHit> hits;
    addNumbered(hits, wanted, *seen.state, context);
    std::ranges::copy_if(actions, std::back_inserter(hits),
                         [&](const SearchHit& action) { return hasWords(action.title, words); });
    std::ranges::copy_if(actions, std::back_inserter(hits), [&](const SearchHit& action) {
        return !hasWords(action.title, words) && hasWords(action.title + " " + action.synonyms, words);
    });
    for (const Finding& finding : seen.diagnosis->findings) {
        if (hasWords(qs(finding.title + " " + finding.code).replace('-', ' '), words)) {
            hits.push_back({"Finding", qs(finding.title), {}, [&context, code = finding.code] {
                                Q_EMIT context.navigation.findingWanted(code);
                            }});
        }
    }
    addNodeHits(hits, wanted, *seen.state, context);
    // Spaces are part of a key.
    hits.push_back(slotHit("Key", text, keySlot(text.toStdString()), *seen.state, context));
    return hits;
}

} // namespace slotscope
