#pragma once

#include "link/courier.h"
#include "plan/evidence.h"

#include <atomic>
#include <unordered_map>

namespace slotscope {

/// The sizes of the keys that are about to move, in eight bytes for each large key and none for a small one.
class KeySizes {
public:
    /// Blocking: sizes every key that `source` holds in `slots`, taking `timeShare` of its time.
    /// It ends early, with an error, once `cancel` is set.
    Result<> measure(Courier& courier, const ClusterState& state, const Node& source, const SlotSet& slots,
                     double timeShare, const std::atomic<bool>& cancel);

    /// A guess for a key that is small, or newer than the measuring.
    double bytesOf(Slot slot, std::string_view key) const;
    /// Unknown for a slot in which no key was sized.
    Figure bytesIn(Slot slot) const;
    /// Largest first.
    const std::vector<BigKey>& biggest() const { return m_biggest; }

private:
    struct SlotSizes {
        double keys = 0;
        double bytes = 0;
        double largeBytes = 0;
        std::vector<std::pair<std::uint32_t, float>> large; ///< by the hash of the name
    };

    void add(Slot slot, std::string_view key, double bytes);

    std::unordered_map<Slot, SlotSizes> m_slots;
    std::vector<BigKey> m_biggest;
};

} // namespace slotscope
