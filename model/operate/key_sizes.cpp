#include "operate/key_sizes.h"

#include "monitor/key_walk.h"

namespace slotscope {
namespace {

// Below this, moving a key costs much the same whatever its size.
constexpr double kLargeKeyBytes = 512;
constexpr std::size_t kBiggestKept = 8;
// A server reads a long pipeline a little at a time, between its other clients. A busy one gets short turns.
constexpr std::size_t kQuietSlice = 8000;
constexpr std::size_t kBusySlice = 1000;

std::uint32_t nameHash(std::string_view key) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(key));
}

} // namespace

void KeySizes::add(Slot slot, std::string_view key, double bytes) {
    SlotSizes& sizes = m_slots[slot];
    ++sizes.keys;
    sizes.bytes += bytes;
    if (bytes < kLargeKeyBytes) {
        return;
    }
    sizes.largeBytes += bytes;
    sizes.large.emplace_back(nameHash(key), static_cast<float>(bytes));
    if (m_biggest.size() < kBiggestKept || bytes > m_biggest.back().bytes) {
        m_biggest.insert(std::ranges::upper_bound(m_biggest, bytes, std::greater(), &BigKey::bytes),
                         {std::string(key), slot, bytes});
        m_biggest.resize(std::min(m_biggest.size(), kBiggestKept));
    }
}

Result<> KeySizes::measure(Courier& courier, const ClusterState& state, const Node& source,
                           const SlotSet& slots, double timeShare, const std::atomic<bool>& cancel) {
    if (!state.slots.keys.sum(slots)) {
        return refuse("{}", state.slots.keys.note());
    }
    // On a quiet node two walks take turns, so that it works while the other's replies are read.
    const bool twoWalks = timeShare >= 1 && state.slots.keys.sum(slots) > 2 * kQuietSlice;
    std::vector<SlotSet> shares(twoWalks ? 2 : 1);
    for (const Slot slot : slots.list()) {
        shares[slot % shares.size()].add(slot);
    }
    Result<> result;
    std::size_t running = shares.size();
    std::vector<std::shared_ptr<KeyWalk>> walks;
    courier.await([&](LinkPool& links, const Done& done) {
        const auto onEnd = [&, done](const Result<>& ended) {
            result = result ? ended : result;
            if (--running == 0) {
                done();
            }
        };
        for (const SlotSet& share : shares) {
            WalkOrder order = WalkOrder::of(state, source, share);
            order.timeShare = timeShare;
            order.stop = &cancel;
            order.keysPerSlice = timeShare < 1 ? kBusySlice : kQuietSlice;
            walks.push_back(KeyWalk::start(
                links, std::move(order), [this](const SizedKey& key) { add(key.slot, key.name, key.bytes); },
                onEnd));
        }
    });
    courier.network().loop.run([&] { walks.clear(); });
    for (const Slot slot : slots.list()) {
        if (const auto sizes = m_slots.find(slot); sizes != m_slots.end()) {
            std::ranges::sort(sizes->second.large);
        }
    }
    return result;
}

double KeySizes::bytesOf(Slot slot, std::string_view key) const {
    const auto found = m_slots.find(slot);
    if (found == m_slots.end()) {
        return kLargeKeyBytes;
    }
    const auto& [keys, bytes, largeBytes, large] = found->second;
    const auto same =
        std::ranges::equal_range(large, nameHash(key), {}, &std::pair<std::uint32_t, float>::first);
    if (!same.empty()) {
        return same.back().second;
    }
    // Where nearly all keys are large, a new one probably is too.
    const double smallKeys = keys - static_cast<double>(large.size());
    return smallKeys > keys / 10 ? (bytes - largeBytes) / smallKeys : bytes / keys;
}

Figure KeySizes::bytesIn(Slot slot) const {
    const auto found = m_slots.find(slot);
    return found == m_slots.end() ? std::nullopt : Figure(found->second.bytes);
}

} // namespace slotscope
