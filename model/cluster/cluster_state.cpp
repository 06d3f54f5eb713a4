#include "cluster/cluster_state.h"

#include <algorithm>
#include <set>

namespace slotscope {
namespace {

std::vector<Shard> unnumberedShards(const Topology& topology) {
    const auto& nodes = topology.nodes();
    std::map<int, Shard> byPrimary;
    for (int index = 0; index < std::ssize(nodes); ++index) {
        if (const Node* primary = topology.primaryOf(nodes[index])) {
            const int primaryIndex = topology.indexOf(primary->id);
            Shard& shard = byPrimary[primaryIndex];
            shard.primary = primaryIndex;
            if (index != primaryIndex) {
                shard.replicas.push_back(index);
            }
        }
    }
    std::vector<Shard> shards;
    shards.reserve(byPrimary.size());
    for (auto& [primary, shard] : byPrimary) {
        shards.push_back(std::move(shard));
    }
    std::ranges::sort(shards, {}, [&](const Shard& shard) {
        const SlotSet& slots = nodes[shard.primary].slots;
        return slots.empty() ? kSlotCount + shard.primary : slots.ranges().front().first;
    });
    return shards;
}

std::map<std::string_view, int> numbersByMember(const ClusterState& state) {
    std::map<std::string_view, int> numbers;
    for (const Shard& shard : state.shards) {
        numbers[state.primaryOf(shard).id] = shard.number;
        for (const int replica : shard.replicas) {
            numbers[state.nodes()[replica].id] = shard.number;
        }
    }
    return numbers;
}

} // namespace

std::string MoveActivity::progress() const {
    return fmt::format("{} moved so far, {} under way", counted(moved.size(), "slot"),
                       formatCount(moving.size()));
}

const NodeStatus& ClusterState::statusOf(std::string_view id) const {
    static const NodeStatus blank;
    const int index = topology->indexOf(id);
    return index < 0 ? blank : statuses[index];
}

const Shard* ClusterState::shardOf(std::string_view id) const {
    const Node* node = topology->find(id);
    const Node* primary = node != nullptr ? topology->primaryOf(*node) : nullptr;
    const auto shard =
        std::ranges::find(shards, primary != nullptr ? topology->indexOf(primary->id) : -1, &Shard::primary);
    return shard == shards.end() ? nullptr : &*shard;
}

const Shard* ClusterState::shardNumbered(int number) const {
    const auto shard = std::ranges::lower_bound(shards, number, {}, &Shard::number);
    return shard == shards.end() || shard->number != number ? nullptr : &*shard;
}

SlotSet slotsThatChangedShard(const ClusterState& before, const ClusterState& after) {
    SlotSet moved;
    if (before.topology != after.topology) {
        for (const Shard& shard : after.shards) {
            const Shard* former = before.shardNumbered(shard.number);
            const SlotSet gained = after.primaryOf(shard).slots -
                                   (former != nullptr ? before.primaryOf(*former).slots : SlotSet());
            if (!gained.empty()) {
                moved |= gained & before.topology->covered();
            }
        }
    }
    return moved;
}

std::vector<Shard> groupShards(const Topology& topology, const ClusterState* before) {
    auto shards = unnumberedShards(topology);
    const auto formerNumbers =
        before != nullptr ? numbersByMember(*before) : std::map<std::string_view, int>();
    std::set<int> taken;
    // Slot owners come first, so a promoted replica keeps the number and its dead primary gets a new one.
    for (Shard& shard : shards) {
        const auto former = formerNumbers.find(topology.nodes()[shard.primary].id);
        if (former != formerNumbers.end() && taken.insert(former->second).second) {
            shard.number = former->second;
        }
    }
    int next = 1;
    for (Shard& shard : shards) {
        for (; shard.number == 0; ++next) {
            shard.number = taken.contains(next) ? 0 : next;
        }
    }
    std::ranges::sort(shards, {}, &Shard::number);
    return shards;
}

} // namespace slotscope
