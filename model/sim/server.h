#pragma once

#include "cluster/address.h"
#include "link/clock.h"
#include "link/reply.h"
#include "sim/keyspace.h"
#include "sim/view.h"
#include "sim/workload.h"

#include <deque>
#include <memory>

namespace slotscope::sim {

/// What a primary and its replicas have in common. Sharing it is how the simulator replicates.
struct Dataset {
    /// Keys that the workload made while a replica was behind.
    struct Made {
        double afterWrites = 0;
        Slot slot = 0;
        Run run;
    };

    Keyspace keys;
    std::string replicationId;
    double writes = 0;      ///< all that its primaries have taken, which gives the replication offset
    double writesGrown = 0; ///< how many of those have made their keys
    double keysOwed = 0;    ///< less than one, carried over
    double missingKeys = 0; ///< flushed, and not yet written again
    std::int64_t turns = 0; ///< picks the slot that grows next
    std::deque<Made> unreplicated;
};

/// A server's side of one connection.
struct Session {
    std::int64_t id = 0;
    Address peer;
    TimePoint openedAt;
    TimePoint activeAt;
    std::string name;
    std::string user = "default";
    std::string_view lastCommand = "NULL";
    std::int64_t keysDrawn = 0;
    bool loggedIn = false;
    bool readOnly = false;
    bool asking = false;
    bool monitoring = false;
    std::vector<std::string> monitored; ///< lines not yet sent
};

/// The workload's commands on one server, counted up only when somebody looks or the shares change.
struct Load {
    enum class Refusal { None, OutOfMemory, ClusterDown };

    SlotSet slots;        ///< its shard's
    double slotShare = 0; ///< those slots' share of the cluster's traffic
    Work part;            ///< its share of its shard's reads and writes
    bool primary = false;
    Refusal refusal = Refusal::None;
    double countedUntil = 0; ///< in the workload's seconds
    Work lifetime;
    Work perShare; ///< what a slot with all the traffic would have seen here
};

/// What CONFIG RESETSTAT and a restart set to zero.
struct Statistics {
    struct Calls {
        std::int64_t calls = 0;
        std::int64_t microseconds = 0;
        std::int64_t rejected = 0;
        std::int64_t failed = 0;
    };

    Work work;
    std::map<Slot, Work> slotSince; ///< Load::perShare when a slot arrived, if after the reset
    Work perShareSince;
    std::map<Slot, Work> spotWork;
    std::map<std::string_view, Calls> commands;
    std::map<std::string, double> errors;
    double hits = 0;
    double misses = 0;
    double rejectedConnections = 0;
    std::int64_t evictedKeys = 0;
    std::int64_t bytesIn = 0;
    std::int64_t bytesOut = 0;
    std::int64_t connections = 0;
};

/// How a replica keeps up.
struct Replication {
    double behind = 0;     ///< writes
    double writesSeen = 0; ///< Dataset::writes when `behind` was last counted
    bool slow = false;
    std::optional<TimePoint> cutSince; ///< while it and its primary cannot talk
};

struct SlowLog {
    static constexpr Duration kThreshold = 10ms;

    struct Entry {
        std::int64_t id = 0;
        TimePoint time;
        Duration took{};
        Command words;
        Address client;
    };

    std::deque<Entry> entries;   ///< the newest first
    std::int64_t nextPeriod = 0; ///< the workload makes one slow call in each
};

/// An atomic migration, as both of its ends list it.
struct AtomicMove {
    enum class State { Copying, Done, Failed, Cancelled };

    std::string id;
    ServerIndex source = kNobody;
    ServerIndex target = kNobody;
    SlotSet slots;
    TimePoint createdAt;
    TimePoint changedAt;
    State state = State::Copying;
    std::string error;
    bool retrying = false;
    int retries = 0;
    Tally size;
    double progress = 0; ///< from 0 to 1

    bool active() const { return state == State::Copying || retrying; }
    std::int64_t copiedOf(std::int64_t whole) const {
        return std::llround(progress * static_cast<double>(whole));
    }
};

/// A view, and its text for CLUSTER NODES once some node has been asked for that.
struct SharedView {
    View view;
    std::string text;
    std::vector<std::size_t> lineStarts;
    mutable std::optional<View::Summary> summary;

    const View::Summary& summarised() const {
        if (!summary) {
            summary = view.summarise();
        }
        return *summary;
    }
    /// cluster_state
    bool isUp() const { return summarised().up; }
    int busConnections() const { return 2 * (summarised().known - 1); }
};

/// One simulated process, with what it keeps on disk.
struct Server {
    enum class State { Running, Frozen, Killed };

    ServerIndex index = 0;
    Scenario::Member setup;
    std::optional<Scenario::Member> setupOnDisk; ///< once CONFIG SET has changed `setup`
    Address address;
    int maxClients = 0;
    std::vector<NodeId> ids; ///< the last is the current one
    Noise noise;

    State state = State::Running;
    int restarts = 0;
    std::string slotStatsSetting; ///< from CONFIG SET, until it restarts
    TimePoint startedAt;
    int side = 0;             ///< of the network: it hears only those on the same
    bool unreachable = false; ///< by clients too
    TimePoint busyUntil;
    std::vector<std::function<void()>> backlog; ///< what arrived while it was frozen or unreachable
    std::vector<std::weak_ptr<Session>> sessions;

    std::shared_ptr<SharedView> shared;
    std::map<Slot, ServerIndex> migrating;
    std::map<Slot, ServerIndex> importing;
    std::vector<std::shared_ptr<AtomicMove>> atomicMoves; ///< the newest first
    std::map<NodeId, TimePoint> bannedUntil;
    bool hasMet = false;
    Timer unblock;
    Timer failover;

    std::shared_ptr<Dataset> data;
    TimePoint syncedAt; ///< when a replica's full copy is complete
    Replication replication;
    std::int64_t peakMemory = 0;
    Load load;
    Statistics statistics;
    SlowLog slowLog;

    const NodeId& id() const { return ids.back(); }
    bool running() const { return state == State::Running; }
    bool isValkey() const { return setup.version.product == Product::Valkey; }
    /// Older ones answer alike.
    bool isRedis7() const { return !isValkey() && !setup.version.atLeast(Product::Redis, 8); }
    bool evicts() const { return setup.maxMemory > 0 && setup.evictionPolicy != "noeviction"; }
    Keyspace& keys() const { return data->keys; }
    const View& view() const { return shared->view; }
    const Line& self() const { return view().lines[index]; }
    bool isPrimary() const { return self().isPrimary(); }
    ServerIndex primaryIndex() const { return isPrimary() ? index : self().primary; }
    bool marks(Slot slot) const { return migrating.contains(slot) || importing.contains(slot); }
    bool hasOpenSlots() const { return !migrating.empty() || !importing.empty(); }
    /// The slots that it or its primary owns, in its own view.
    const SlotSet& shardSlots() const { return view().lines[primaryIndex()].slots; }
};

} // namespace slotscope::sim
