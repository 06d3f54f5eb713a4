#pragma once

#include "link/link_pool.h"

#include <atomic>
#include <deque>
#include <limits>

namespace slotscope {

struct WalkOrder {
    NodeRef node;
    std::shared_ptr<const Info> info;
    Duration roundTrip{};
    std::map<Slot, std::int64_t> keyCounts; ///< the slots to walk
    /// With more keys than this, small slots are still walked whole and the large ones are sampled.
    std::int64_t keyBudget = std::numeric_limits<std::int64_t>::max();
    std::int64_t mostPerSlot = std::numeric_limits<std::int64_t>::max();
    double timeShare = 1; ///< of the node's time
    std::size_t keysPerSlice = 4000;
    /// GETKEYSINSLOT has no cursor, and listing more in one go would stall the node: a fuller slot is
    /// scanned.
    std::int64_t mostListed = 10'000;

    const std::atomic<bool>* stop = nullptr; ///< once set, the walk ends with an error
    std::vector<Slot> suspects;              ///< walked first, and further than the budget allows
    std::vector<std::string> soughtKeys;     ///< sized too, in database 0, wherever the sample falls
    std::int64_t ageEvery = 0;               ///< one key in so many is asked its idle time; 0 for none

    /// For those of `slots` that hold keys, on a node that has figures.
    static WalkOrder of(const ClusterState& state, const Node& node, const SlotSet& slots);
};

struct SizedKey {
    Slot slot = 0;
    int database = 0;
    std::string_view name;
    double bytes = 0;
    bool sought = false;
    std::optional<Duration> idle;
};

/// Lists a node's keys and asks each one's MEMORY USAGE, in slices with rests between. It reads no value and
/// touches no idle time. Dropping the last pointer to it stops it.
class KeyWalk : public std::enable_shared_from_this<KeyWalk> {
public:
    using KeyHandler = std::function<void(const SizedKey&)>;
    using EndHandler = std::function<void(Result<>)>;

    static std::shared_ptr<KeyWalk> start(LinkPool& links, WalkOrder order, KeyHandler onKey,
                                          EndHandler onEnd);
    KeyWalk(LinkPool& links, WalkOrder order, KeyHandler onKey, EndHandler onEnd);

private:
    void beginDatabase();
    void step();
    void addListing(Pipeline& commands);
    void take(const Pipeline& sized, Result<Replies> replies, Duration elapsed);
    void takeSize(const Pipeline& sized, const Replies& replies, std::size_t index);
    void takeScan(const Reply& reply);
    /// Whether slices are framed by INFO, to learn what they cost the node.
    bool metered() const;
    Duration restAfter(Duration elapsed, Figure cpuSeconds) const;
    std::int64_t quotaOf(Slot slot) const;

    LinkPool& m_links;
    WalkOrder m_order;
    KeyHandler m_onKey;
    EndHandler m_onEnd;
    std::int64_t m_quota; ///< keys a slot
    std::deque<int> m_databases;

    std::deque<Slot> m_toList;
    std::map<Slot, std::int64_t> m_toScan; ///< how many more keys each slot wants
    std::int64_t m_scanAllowance = 0;
    std::string m_cursor;
    bool m_scanning = false;
    std::deque<std::string> m_toSize;
    std::size_t m_soughtLeft = 0; ///< they stand at the front of the queue
    std::int64_t m_asked = 0;
    bool m_permitted = false;
    Timer m_rest;
};

} // namespace slotscope
