#pragma once

#include "cluster/slot.h"
#include "cluster/time.h"
#include "cluster/units.h"

#include <map>
#include <vector>

namespace slotscope {

/// A key's name or a hash tag. It travels apart from all other text, so that an export can replace it.
struct PrivateName {
    enum class Kind { Key, Tag };
    Kind kind = Kind::Key;
    std::string bytes;

    /// Printable and not overlong; a tag comes in its braces.
    std::string shown() const;
    auto operator<=>(const PrivateName&) const = default;
};

/// What the key survey saw in one slot. Its names are private.
struct SlotSample {
    struct Key {
        std::string name;
        double bytes = 0;
    };
    /// Its figures count the sized keys only. In a slot of very many tags they can fall short.
    struct Tag {
        std::string name;
        double keys = 0;
        double bytes = 0;
    };
    static constexpr std::size_t kMostKeys = 5;
    static constexpr std::size_t kMostTags = 8;

    double keys = 0; ///< how many were sized
    double bytes = 0;
    std::vector<Key> biggest; ///< the biggest first
    std::vector<Tag> tags;

    void add(std::string_view key, double keyBytes);
    /// For a key that was sought out, and so says nothing of its neighbours.
    void noteSize(std::string_view key, double keyBytes);
    double largest() const { return biggest.empty() ? 0 : biggest.front().bytes; }
};

/// What the key survey has learnt beyond each slot's memory.
struct KeySample {
    /// A key that nobody has touched for this long is cold.
    static constexpr Duration kColdAfter = 24h;

    std::map<Slot, SlotSample> slots; ///< the heaviest, those of the biggest keys, and those asked for
    double coverage = 0;              ///< the share of all keys that were sized
    std::string shortfall = "The key survey has not run."; ///< empty once it has been through every primary
    Figure coldShare;                                      ///< of the memory
    double agedKeys = 0;                                   ///< how many idle times that rests on

    /// What the figures rest on, in a sentence or two.
    std::string basis() const;
};

} // namespace slotscope
