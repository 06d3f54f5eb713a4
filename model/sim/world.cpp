#include "sim/world.h"

#include "cluster/text.h"
#include "sim/faults.h"
#include "sim/gossip.h"
#include "sim/growth.h"
#include "sim/layout.h"
#include "sim/load.h"
#include "sim/memory.h"
#include "sim/outages.h"

#include <utility>

namespace slotscope::sim {

World::World(Clock& timeSource, Scenario description, std::uint64_t seed)
    : clock(timeSource), scenario(std::move(description)), noise(seed), catalog(scenario.data, noise[0]),
      slowKeys(catalog.tagged(scenario.traffic.slowTag)),
      workload(scenario.traffic, noise[1], now(), kClusterAge) {
    addServers(seed);
    formCluster();
    startWorkload();
    copyFaults();
}

void World::addServers(std::uint64_t seed) {
    std::vector<Scenario::Member> members = membersOf(scenario, seed);
    servers.resize(members.size());
    for (ServerIndex index = 0; index < std::ssize(servers); ++index) {
        Server& server = servers[index];
        server.index = index;
        server.setup = std::move(members[index]);
        server.address = server.setup.node.address;
        const auto limit = server.setup.settings.find("maxclients");
        server.maxClients =
            limit == server.setup.settings.end() ? 10'000 : parseNumber<int>(limit->second).value_or(0);
        server.ids = {server.setup.node.id};
        server.noise = noise[2][index];
        server.startedAt = now() - kClusterAge;
        server.hasMet = !server.setup.spare;
        m_byId[server.id()] = index;
        // A dead node's address may have gone to another.
        if (!server.setup.down || !m_byAddress.contains(server.address)) {
            m_byAddress[server.address] = index;
        }
    }
}

ServerIndex World::indexOf(std::string_view id) const {
    const auto found = m_byId.find(id);
    return found == m_byId.end() ? kNobody : found->second;
}

void World::formCluster() {
    const View blank{.lines = std::vector<Line>(servers.size())};
    const auto common = std::make_shared<SharedView>(SharedView{blank});
    for (Server& server : servers) {
        const Node& node = server.setup.node;
        server.shared = server.setup.spare ? std::make_shared<SharedView>(SharedView{blank}) : common;
        View& view = server.shared->view;
        const ServerIndex primary =
            node.isReplica() && node.primaryId != node.id ? indexOf(node.primaryId) : kNobody;
        view.lines[server.index] = {.known = true,
                                    .primary = primary,
                                    .epoch = node.configEpoch,
                                    .slots = primary == kNobody ? node.slots : SlotSet()};
        view.currentEpoch = std::max(view.currentEpoch, node.configEpoch);
        server.data = newDataset(server.self().slots);
    }
    for (Server& server : servers) {
        server.data = primaryOf(primaryOf(server)).data;
        for (const Marker& marker :
             server.isPrimary() ? std::span(server.setup.node.markers) : std::span<Marker>()) {
            // A marker can name a node that has been forgotten.
            const ServerIndex peer = indexOf(marker.peer);
            (marker.direction == Marker::Direction::Migrating ? server.migrating
                                                              : server.importing)[marker.slot] =
                peer == kNobody ? server.index : peer;
        }
    }
}

void World::startWorkload() {
    for (const Scenario::Tags& tags : scenario.data.tags) {
        if (const auto keys = tags.peak.trafficShare > 0 ? catalog.tagged(tags.name) : decltype(slowKeys)();
            !keys.empty()) {
            workload.addPeak(*keys.front(), tags.peak, now());
        }
    }
    for (Server& server : servers) {
        server.load.slots = server.shardSlots();
        server.load.slotShare = catalog.traffic(server.load.slots);
    }
    routeClients(*this);
    // Counting the cluster's past gives the counters their size.
    for (Server& server : servers) {
        server.load.countedUntil = 0;
    }
    for (Server& server : servers) {
        countLoad(*this, server);
        if (server.isPrimary()) {
            afterGrowth(*this, server);
        }
    }
    if (workload.newKeyShare() > 0) {
        keepGrowing(*this);
    }
}

// A node that has been failed stays so: had an election been possible, the original would have held it.
void World::copyFaults() {
    for (Server& server : servers) {
        if (const Node& node = server.setup.node; server.setup.down) {
            server.state = Server::State::Killed;
            if (node.failed || node.suspected) {
                const Standing standing = node.failed ? Standing::Failed : Standing::Suspected;
                verdicts[{0, server.index}] = {.silentSince = now(), .standing = standing};
                server.shared->view.lines[server.index].standing = standing;
                server.shared->summary.reset();
            }
        }
    }
    if (!std::ranges::all_of(servers, &Server::running)) {
        reviewHealth(*this);
    }
    trackOutages(*this);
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
    const ServerIndex index = indexOf(id);
    if (index == kNobody) {
        return nullptr;
    }
    Server& server = servers[index];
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

std::set<int> World::sides() const {
    std::set<int> sides{0};
    for (const Server& server : servers) {
        sides.insert(server.side);
    }
    return sides;
}

Standing World::standingOn(int side, const Server& server) const {
    const auto verdict = verdicts.find({side, server.index});
    return verdict == verdicts.end() ? Standing::Fine : verdict->second.standing;
}

View& World::edit(Server& server) {
    if (server.shared.use_count() > 1 || !server.shared->text.empty()) {
        server.shared = std::make_shared<SharedView>(SharedView{server.view()});
    }
    server.shared->summary.reset();
    changed();
    return server.shared->view;
}

void World::changed() {
    if (!std::exchange(m_changePending, true)) {
        later({}, [this] {
            m_changePending = false;
            routeClients(*this);
            trackOutages(*this);
            gossip(*this);
        });
    }
}

} // namespace slotscope::sim
