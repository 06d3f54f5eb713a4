#include "cluster/key_sample.h"

#include "cluster/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace slotscope {

std::string PrivateName::shown() const {
    constexpr std::size_t longest = 120;
    const std::string text =
        printable(std::string_view(bytes).substr(0, longest)) + (bytes.size() > longest ? "…" : "");
    return kind == Kind::Tag ? "{" + text + "}" : text.empty() ? "(the empty name)" : text;
}

void SlotSample::add(std::string_view key, double keyBytes) {
    keys += 1;
    bytes += keyBytes;
    noteSize(key, keyBytes);
    const auto name = hashTag(key);
    if (!name) {
        return;
    }
    if (const auto known = std::ranges::find(tags, *name, &Tag::name); known != tags.end()) {
        known->keys += 1;
        known->bytes += keyBytes;
    } else if (tags.size() < kMostTags) {
        tags.push_back({std::string(*name), 1, keyBytes});
    } else {
        // The lightest makes room, so a tag that weighs much soon stays for good.
        *std::ranges::min_element(tags, {}, &Tag::bytes) = {std::string(*name), 1, keyBytes};
    }
}

void SlotSample::noteSize(std::string_view key, double keyBytes) {
    if (biggest.size() == kMostKeys && keyBytes <= biggest.back().bytes) {
        return;
    }
    std::erase_if(biggest, [&](const Key& known) { return known.name == key; });
    biggest.resize(std::min(biggest.size(), kMostKeys - 1));
    biggest.insert(std::ranges::upper_bound(biggest, keyBytes, std::greater(), &Key::bytes),
                   {std::string(key), keyBytes});
}

std::string KeySample::basis() const {
    // Keys come and go during a walk, so even a whole one seldom matches the count exactly.
    const bool whole = shortfall.empty() && coverage >= 0.999;
    return whole           ? "The key survey sized every key."
           : coverage == 0 ? shortfall
                           : fmt::format("The key survey sized {} of the keys that it could count, and can "
                                         "have missed a big one.{}{}",
                                         formatPercent(coverage), shortfall.empty() ? "" : " ", shortfall);
}

} // namespace slotscope
