#pragma once

#include "sim/drill.h"
#include "sim/server.h"

#include <map>

namespace slotscope::sim {

inline constexpr double kTransferBytesPerSecond = 200e6;
inline constexpr Duration kClusterAge = 9 * 24h + 5h;

/// What the nodes on one side of the network have concluded about one that they do not hear.
struct Verdict {
    TimePoint silentSince;
    Standing standing = Standing::Fine;
    Timer next; ///< their next conclusion
};

/// All that is simulated. The rules that change it are in the files beside this one.
class World {
public:
    World(Clock& timeSource, Scenario description, std::uint64_t seed);

    TimePoint now() const { return clock.now(); }
    /// A call that only the end of the world cancels.
    void later(Duration delay, std::function<void()> call);

    Server* serverAt(const Address& address);
    /// The node that `asker` knows by this id.
    Server* knownTo(const Server& asker, std::string_view id);
    /// A primary is its own.
    Server& primaryOf(const Server& server) { return servers[server.primaryIndex()]; }
    const Server& primaryOf(const Server& server) const { return servers[server.primaryIndex()]; }
    /// Those that follow it, whether or not they run.
    std::vector<Server*> replicasOf(const Server& primary);
    void giveNewId(Server& server);
    std::shared_ptr<Dataset> newDataset(const SlotSet& slots = {});

    /// Whether the two can talk to each other now.
    static bool linked(const Server& one, const Server& other) {
        return one.running() && other.running() && one.side == other.side;
    }
    /// The sides of the network that have servers, and always side 0.
    std::set<int> sides() const;
    Standing standingOn(int side, const Server& server) const;

    /// The server's view, to change. Gossip and the clients' routing follow by themselves.
    View& edit(Server& server);
    /// Has gossip and routing catch up with a change, once for all the changes of an instant.
    void changed();

    Clock& clock;
    const Scenario scenario;
    const Noise noise;
    const KeyCatalog catalog;
    const std::vector<const KeyCatalog::Population*> slowKeys;
    Workload workload;
    std::vector<Server> servers; ///< never resized
    Duration roundTrip = 400us;

    std::map<std::pair<int, ServerIndex>, Verdict> verdicts; ///< by side, and whom it is about
    std::set<ServerIndex> slowReplicas;
    std::vector<ActiveDrill> drills;
    std::vector<Outage> outages;
    std::vector<std::int64_t> keysMade = std::vector<std::int64_t>(kSlotCount); ///< by the workload
    std::optional<Timer> growth;

    std::int64_t lostKeys = 0;
    double lostWrites = 0;
    std::int64_t sessionsOpened = 0;
    std::int64_t atomicMovesStarted = 0;
    int sidesMade = 0;

private:
    void addServers(std::uint64_t seed);
    ServerIndex indexOf(std::string_view id) const;
    void formCluster();
    void copyFaults();
    void startWorkload();

    std::map<Address, ServerIndex> m_byAddress;
    std::map<NodeId, ServerIndex, std::less<>> m_byId;
    std::map<std::uint64_t, Timer> m_timers;
    std::uint64_t m_timersStarted = 0;
    std::uint64_t m_datasetsMade = 0;
    bool m_changePending = false;
};

} // namespace slotscope::sim
