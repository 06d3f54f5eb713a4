#include "sim/layout.h"

#include "sim/noise.h"

namespace slotscope {
namespace {

// Hosts are in the three ranges set aside for documentation, which stand for three zones.
constexpr std::array kZones{"192.0.2", "198.51.100", "203.0.113"};

// A shard's members are in different zones while they last, and always on different hosts.
Address memberAddress(int shard, int member, int perHost) {
    constexpr int hostsInZone = 60;
    const int machine = shard / perHost;
    const int host = 11 + (machine % hostsInZone + member / 3 * hostsInZone) % 210;
    return {fmt::format("{}.{}", kZones[member % 3], host),
            6379 + machine / hostsInZone * perHost + shard % perHost + member / 9 * 100};
}

Address spareAddress(int spare, int perHost) {
    constexpr int hostsInZone = 30;
    const int machine = spare / perHost;
    return {fmt::format("{}.{}", kZones[2 - machine / hostsInZone % 3], 221 + machine % hostsInZone),
            6379 + machine / (3 * hostsInZone) * perHost + spare % perHost};
}

Scenario::Member emptyMember(const Scenario& scenario, NodeId id, Address address) {
    const std::int64_t plenty = std::max(std::int64_t{32} << 30U, 2 * scenario.maxMemory);
    Scenario::Member member{.version = scenario.version,
                            .slotStats = scenario.slotStats,
                            .maxMemory = scenario.maxMemory,
                            .evictionPolicy = scenario.evictionPolicy,
                            .hostMemory = scenario.hostMemory > 0 ? scenario.hostMemory : plenty,
                            .settings = scenario.settings};
    member.node.id = std::move(id);
    member.node.address = std::move(address);
    member.node.role = Role::Primary;
    return member;
}

} // namespace

std::vector<Scenario::Member> membersOf(const Scenario& scenario, std::uint64_t seed) {
    std::vector<Scenario::Member> members = scenario.members;
    const auto nextId = [&] { return sim::Noise(seed)[3][members.size()][0].id(); };
    const int shards = scenario.shards;
    for (int index = 0; scenario.members.empty() && index < shards * (1 + scenario.replicasEach); ++index) {
        const int shard = index % shards;
        Scenario::Member member =
            emptyMember(scenario, nextId(), memberAddress(shard, index / shards, scenario.nodesPerHost));
        if (const auto& older = scenario.olderVersions; !older.empty()) {
            const std::size_t turn = index < shards ? 0 : 1 + shard % older.size();
            member.version = turn < older.size() ? older[turn] : scenario.version;
        }
        if (index < shards) {
            member.node.configEpoch = index + 1;
            member.node.slots = {kSlotCount * index / shards, kSlotCount * (index + 1) / shards - 1};
        } else {
            member.node.role = Role::Replica;
            member.node.primaryId = members[shard].node.id;
        }
        members.push_back(std::move(member));
    }
    // A twin of a simulated cluster that has grown has members where spares would go.
    std::set<Address> addresses;
    std::set<NodeId> ids;
    for (const Scenario::Member& member : members) {
        addresses.insert(member.node.address);
        ids.insert(member.node.id);
    }
    const std::size_t wanted = members.size() + scenario.spareNodes;
    for (int spare = 0; members.size() < wanted; ++spare) {
        if (Address address = spareAddress(spare, scenario.nodesPerHost); !addresses.contains(address)) {
            NodeId id = nextId();
            for (std::uint64_t attempt = 1; ids.contains(id); ++attempt) {
                id = sim::Noise(seed)[6][members.size()][attempt].id();
            }
            members.push_back(emptyMember(scenario, std::move(id), std::move(address)));
            members.back().spare = true;
        }
    }
    return members;
}

Scenario withMembers(Scenario scenario, std::uint64_t seed) {
    scenario.members = membersOf(scenario, seed);
    scenario.spareNodes = 0;
    return scenario;
}

} // namespace slotscope
