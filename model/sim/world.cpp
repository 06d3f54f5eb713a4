#include "sim/world.h"

#include "sim/gossip.h"
#include "sim/load.h"

#include <array>
#include <utility>

namespace slotscope::sim {
namespace {

constexpr Duration kClusterAge = 9 * 24h + 5h;

// Hosts are in the three ranges set aside for documentation, which stand for three zones. A shard's members
// are in different zones while they last, and always on different hosts.
Address memberAddress(int shard, int member) {
    constexpr std::array zones{"192.0.2", "198.51.100", "203.0.113"};
    constexpr int shardsPerPort = 60;
    const int host = 11 + (shard % shardsPerPort + member / 3 * shardsPerPort) % 210;
    return {fmt::format("{}.{}", zones[member % 3], host), 6379 + shard / shardsPerPort + member / 9 * 100};
}

Address spareAddress(int spare) {
    return {fmt::format("203.0.113.{}", 221 + spare % 30), 6379 + spare / 30};
}

} // namespace

World::World(Clock& timeSource, Scenario description, std::uint64_t seed)
    : clock(timeSource), scenario(std::move(description)), noise(seed), catalog(scenario.data, noise[0]),
      workload(scenario.traffic, noise[1], now(), kClusterAge) {
    addServers();
    formCluster();
    for (Server& server : servers) {
        server.load.slots = server.shardSlots();
    }
    routeClients(*this);
    // Left to be counted, the cluster's past gives the counters their size.
    for (Server& server : servers) {
        server.load.countedUntil = 0;
    }
}

void World::addServers() {
    const int members = scenario.shards * (1 + scenario.replicasEach);
    servers.resize(members + scenario.spareNodes);
    for (ServerIndex index = 0; index < std::ssize(servers); ++index) {
        Server& server = servers[index];
        server.index = index;
        server.address = index < members ? memberAddress(index % scenario.shards, index / scenario.shards)
                                         : spareAddress(index - members);
        server.noise = noise[2][index];
        server.startedAt = now() - kClusterAge;
        m_byAddress[server.address] = index;
        giveNewId(server);
    }
}

void World::formCluster() {
    const int shards = scenario.shards;
    const View blank{.lines = std::vector<Line>(servers.size())};
    const auto common = std::make_shared<SharedView>(SharedView{blank});
    common->view.currentEpoch = shards;
    for (Server& server : servers) {
        const bool spare = server.index >= shards * (1 + scenario.replicasEach);
        server.shared = spare ? std::make_shared<SharedView>(SharedView{blank}) : common;
        server.hasMet = !spare;
        Line& line = server.shared->view.lines[server.index];
        line.known = true;
        if (server.index < shards) {
            line.epoch = server.index + 1;
            line.slots = {kSlotCount * server.index / shards, kSlotCount * (server.index + 1) / shards - 1};
        } else if (!spare) {
            line.primary = server.index % shards;
        }
        server.data = line.isPrimary() ? newDataset(line.slots) : servers[line.primary].data;
    }
}

void World::later(Duration delay, std::function<void()> call) {
    const std::uint64_t number = m_timersStarted++;
    m_timers[number] = clock.after(delay, [this, number, call = std::move(call)] {
        m_timers.erase(number);
        call();
    });
}

Server* World::serverAt(const Address& address) {
    const auto found = m_byAddress.find(address);
    return found == m_byAddress.end() ? nullptr : &servers[found->second];
}

Server* World::knownTo(const Server& asker, std::string_view id) {
    const auto found = m_byId.find(id);
    if (found == m_byId.end()) {
        return nullptr;
    }
    Server& server = servers[found->second];
    const Line& line = asker.view().lines[server.index];
    return line.known && server.ids[line.identity] == id ? &server : nullptr;
}

std::vector<Server*> World::replicasOf(const Server& primary) {
    std::vector<Server*> replicas;
    for (Server& server : servers) {
        if (server.self().primary == primary.index) {
            replicas.push_back(&server);
        }
    }
    return replicas;
}

void World::giveNewId(Server& server) {
    server.ids.push_back(noise[3][server.index][server.ids.size()].id());
    m_byId[server.id()] = server.index;
}

std::shared_ptr<Dataset> World::newDataset(const SlotSet& slots) {
    return std::make_shared<Dataset>(Dataset{Keyspace(catalog, slots), noise[4][m_datasetsMade++].id()});
}

View& World::edit(Server& server) {
    if (server.shared.use_count() > 1 || !server.shared->text.empty()) {
        server.shared = std::make_shared<SharedView>(SharedView{server.view()});
    }
    changed();
    return server.shared->view;
}

void World::changed() {
    if (!std::exchange(m_changePending, true)) {
        later({}, [this] {
            m_changePending = false;
            routeClients(*this);
            gossip(*this);
        });
    }
}

} // namespace slotscope::sim
