#include "sim/twin.h"

#include "cluster/command_kind.h"
#include "cluster/figures.h"

#include <cmath>

namespace slotscope {
namespace {

constexpr ServerVersion kAssumedVersion{Product::Redis, {7, 0, 15}};

/// The node's own INFO, even an old one; else that of another member of its shard.
const Info* infoFor(const ClusterState& state, const Node& node) {
    const Info* info = state.statusOf(node.id).lastInfo.get();
    if (const Shard* shard = info == nullptr ? state.shardOf(node.id) : nullptr) {
        info = state.statuses[shard->primary].lastInfo.get();
        for (const int replica : shard->replicas) {
            info = info != nullptr ? info : state.statuses[replica].lastInfo.get();
        }
    }
    return info;
}

// A snapshot is a file from anywhere, so its figures are kept within what the simulator can add up.
constexpr double kMostPerSecond = 1e7;
constexpr double kMostMicrosPerCall = 1e6;

double plausible(Figure figure, double most = 1e14) {
    return figure > 0 ? std::min(*figure, most) : 0;
}

Scenario::Member memberLike(const ClusterState& state, const Node& node) {
    const bool down = state.statusOf(node.id).reach == NodeStatus::Reach::Down || !node.address.dialable();
    Scenario::Member member{.node = node,
                            .down = down || (node.failed && !state.statusOf(node.id).up()),
                            .version = kAssumedVersion,
                            .slotStats = state.slots.traffic.basis() == SlotMetric::Basis::Measured ||
                                         state.slots.memory.basis() == SlotMetric::Basis::Measured,
                            .evictionPolicy = "noeviction"};
    if (const Info* info = infoFor(state, node)) {
        member.version = info->version();
        member.maxMemory = std::llround(plausible(info->maxMemory()));
        member.hostMemory = std::llround(plausible(info->number("total_system_memory")));
        if (!info->field("maxmemory_policy").empty()) {
            member.evictionPolicy = info->field("maxmemory_policy");
        }
        if (info->usedMemory()) {
            member.overheadBytes = std::llround(plausible(*info->usedMemory() - *info->keyMemory()));
        }
    }
    return member;
}

/// Shares `total` among the slots as the metric does; where that has a gap or nothing, as `otherwise` does.
template <class Weight>
std::vector<double> shareOut(double total, const SlotSet& slots, const SlotMetric& metric, Weight otherwise) {
    const bool known = metric.sum(slots) > 0;
    std::vector<double> shares;
    double sum = 0;
    for (const Slot slot : slots.list()) {
        sum += shares.emplace_back(known ? plausible(metric.at(slot)) : otherwise(slot));
    }
    for (double& share : shares) {
        share *= sum > 0 ? total / sum : 0;
    }
    return shares;
}

/// Commands a second.
struct ShardLoad {
    double reads = 0;
    double replicaReads = 0;
    double writes = 0;
};

ShardLoad loadOn(const ClusterState& state, const Shard& shard) {
    const NodeStatus& primary = state.statuses[shard.primary];
    // A single poll gives only a total, which stands in as reads.
    ShardLoad load{.reads = plausible(primary.rates ? primary.rates->ops - primary.rates->writes
                                                    : primary.figure("instantaneous_ops_per_sec"),
                                      kMostPerSecond),
                   .writes = primary.rates ? plausible(primary.rates->writes, kMostPerSecond) : 0};
    for (const int replica : shard.replicas) {
        const auto& rates = state.statuses[replica].rates;
        load.replicaReads += rates ? plausible(rates->reads, kMostPerSecond) : 0;
    }
    return load;
}

void copyContents(const ClusterState& state, const Node& primary, double ops, Scenario::Data& data) {
    const Info* info = infoFor(state, primary);
    const std::vector<Slot> slots = primary.slots.list();
    const Figure counted = state.slots.keys.sum(primary.slots);
    const double allKeys = plausible(counted || info == nullptr ? counted : info->keys());
    const auto keys = shareOut(allKeys, primary.slots, state.slots.keys, [](Slot) { return 1.0; });
    double before = 0;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        data.slots[slots[index]].keys = std::llround(before + keys[index]) - std::llround(before);
        before += keys[index];
    }
    // The node's own total includes the tables that the keys are in, which move with them.
    const Figure total = info != nullptr ? info->keyMemory() : std::nullopt;
    const auto bytes =
        shareOut(plausible(total ? total : state.slots.memory.sum(primary.slots)), primary.slots,
                 state.slots.memory, [&](Slot slot) { return static_cast<double>(data.slots[slot].keys); });
    const auto traffic = shareOut(ops, primary.slots, state.slots.traffic,
                                  [&](Slot slot) { return data.slots[slot].keys > 0 ? 1.0 : 0.0; });
    for (std::size_t index = 0; index < slots.size(); ++index) {
        data.slots[slots[index]].bytes = bytes[index];
        data.slots[slots[index]].traffic = traffic[index];
    }
}

std::vector<Scenario::Operation> mixOf(const ClusterState& state, CommandKind kind) {
    std::map<std::string, Scenario::Operation> byName;
    double all = 0;
    for (const NodeStatus& status : state.statuses) {
        for (const NamedRate& rate :
             status.rates ? std::span(status.rates->commands) : std::span<NamedRate>()) {
            if (const double calls = plausible(rate.perSecond); calls > 0 && commandKind(rate.name) == kind) {
                byName[rate.name].share += calls;
                byName[rate.name].microseconds += calls * plausible(rate.microsPerCall, kMostMicrosPerCall);
                all += calls;
            }
        }
    }
    const bool reads = kind == CommandKind::Read;
    const double requestBytes = reads ? 50 : 150;
    const double replyBytes = reads ? 110 : 5;
    std::vector<Scenario::Operation> mix;
    mix.reserve(byName.size());
    for (const auto& [name, sum] : byName) {
        mix.push_back({name, sum.share / all, sum.microseconds / sum.share, requestBytes, replyBytes});
    }
    if (mix.empty()) {
        mix.push_back({reads ? "get" : "set", 1, 1, requestBytes, replyBytes});
    }
    return mix;
}

void copyKeysAndLoad(const ClusterState& state, Scenario& twin) {
    twin.data.type = "string";
    twin.data.slots.resize(kSlotCount);
    Scenario::Traffic& traffic = twin.traffic;
    double replicaReads = 0;
    for (const Shard& shard : state.shards) {
        const ShardLoad load = loadOn(state, shard);
        if (const Node& primary = state.primaryOf(shard); !primary.slots.empty()) {
            copyContents(state, primary, load.reads + load.replicaReads + load.writes, twin.data);
            traffic.readsPerSecond += load.reads + load.replicaReads;
            traffic.writesPerSecond += load.writes;
            replicaReads += load.replicaReads;
        }
    }
    traffic.replicaReadShare = replicaReads > 0 ? replicaReads / traffic.readsPerSecond : 0;
    traffic.reads = mixOf(state, CommandKind::Read);
    traffic.writes = mixOf(state, CommandKind::Write);
}

} // namespace

Result<Scenario> twinOf(const ClusterState& state, int spareNodes, const std::vector<NodeRef>& newcomers) {
    if (spareNodes < 0 || std::ssize(state.nodes()) + std::ssize(newcomers) + spareNodes > kMaxNodes) {
        return badInput("A twin can have up to {} nodes, spare ones included.", formatCount(kMaxNodes));
    }
    Scenario twin{.name = "twin:" + state.origin.name,
                  .title = "Twin of " + state.origin.name,
                  .shards = static_cast<int>(state.shards.size()),
                  .spareNodes = spareNodes};
    for (const Node& node : state.nodes()) {
        if (!node.handshake) {
            twin.members.push_back(memberLike(state, node));
        }
    }
    if (std::ranges::all_of(twin.members, &Scenario::Member::down)) {
        return refuse("No node of {} is up and has an address, so there is nothing to copy.",
                      state.origin.name);
    }
    Scenario::Member model = std::ranges::max(twin.members, {}, [](const Scenario::Member& member) {
        return std::tuple(member.node.isPrimary(), member.version.number, member.maxMemory);
    });
    twin.version = model.version;
    twin.slotStats = model.slotStats;
    twin.maxMemory = model.maxMemory;
    twin.evictionPolicy = model.evictionPolicy;
    twin.hostMemory = model.hostMemory;
    model.spare = true;
    model.down = false;
    model.overheadBytes.reset();
    for (const NodeRef& newcomer : newcomers) {
        if (state.topology->find(newcomer.id) == nullptr) {
            model.node = {newcomer};
            twin.members.push_back(model);
        }
    }
    copyKeysAndLoad(state, twin);
    return twin;
}

} // namespace slotscope
