#pragma once

#include "sim/server.h"

#include <map>

namespace slotscope::sim {

inline constexpr double kTransferBytesPerSecond = 200e6;

/// All that is simulated. The rules that change it are in the files beside this one.
class World {
public:
    World(Clock& timeSource, Scenario description, std::uint64_t seed);

    TimePoint now() const { return clock.now(); }
    /// A call that only the end of the world cancels.
    void later(Duration delay, std::function<void()> call);
    bool isValkey() const { return scenario.version.product == Product::Valkey; }
    bool isRedis7() const { return !isValkey() && !scenario.version.atLeast(Product::Redis, 8); }

    Server* serverAt(const Address& address);
    /// The node that `asker` knows by this id.
    Server* knownTo(const Server& asker, std::string_view id);
    /// A primary is its own.
    Server& primaryOf(const Server& server) {
        return servers[server.isPrimary() ? server.index : server.self().primary];
    }
    /// Those that follow it, whether or not they run.
    std::vector<Server*> replicasOf(const Server& primary);
    void giveNewId(Server& server);
    std::shared_ptr<Dataset> newDataset(const SlotSet& slots = {});

    /// The server's view, to change. Gossip and the clients' routing follow by themselves.
    View& edit(Server& server);
    /// Has gossip and routing catch up with a change, once for all the changes of an instant.
    void changed();

    Clock& clock;
    const Scenario scenario;
    const Noise noise;
    const KeyCatalog catalog;
    Workload workload;
    std::vector<Server> servers; ///< primaries, replicas, then spares; never resized
    Duration roundTrip = 400us;
    std::int64_t lostKeys = 0;
    std::int64_t sessionsOpened = 0;
    std::int64_t atomicMovesStarted = 0;

private:
    void addServers();
    void formCluster();

    std::map<Address, ServerIndex> m_byAddress;
    std::map<NodeId, ServerIndex, std::less<>> m_byId;
    std::map<std::uint64_t, Timer> m_timers;
    std::uint64_t m_timersStarted = 0;
    std::uint64_t m_datasetsMade = 0;
    bool m_changePending = false;
};

} // namespace slotscope::sim
