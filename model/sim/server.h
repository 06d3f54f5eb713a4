#pragma once

#include "cluster/address.h"
#include "link/clock.h"
#include "sim/keyspace.h"
#include "sim/view.h"
#include "sim/workload.h"

#include <memory>

namespace slotscope::sim {

/// What a primary and its replicas have in common. Sharing it is how the simulator replicates.
struct Dataset {
    Keyspace keys;
    std::string replicationId;
    double offset = 0;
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
    bool loggedIn = false;
    bool readOnly = false;
    bool asking = false;
    bool monitoring = false;
    std::vector<std::string> monitored; ///< lines not yet sent
};

/// The workload's commands on one server, counted up only when somebody looks or the shares change.
struct Load {
    SlotSet slots;        ///< its shard's
    double slotShare = 0; ///< those slots' share of the cluster's traffic
    double readShare = 0; ///< its share of its shard's reads
    bool takesWrites = false;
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
    std::map<std::string_view, Calls> commands;
    std::map<std::string, std::int64_t> errors;
    std::int64_t bytesIn = 0;
    std::int64_t bytesOut = 0;
    std::int64_t connections = 0;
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
};

/// One simulated process, with what it keeps on disk.
struct Server {
    enum class State { Running, Frozen, Killed };

    ServerIndex index = 0;
    Address address;
    std::vector<NodeId> ids; ///< the last is the current one
    Noise noise;

    State state = State::Running;
    int restarts = 0;
    std::string slotStatsSetting; ///< from CONFIG SET, until it restarts
    TimePoint startedAt;
    TimePoint stoppedAt;
    TimePoint busyUntil;
    std::vector<std::function<void()>> backlog; ///< what arrived while it was frozen
    std::vector<std::weak_ptr<Session>> sessions;

    std::shared_ptr<SharedView> shared;
    std::map<Slot, ServerIndex> migrating;
    std::map<Slot, ServerIndex> importing;
    std::vector<std::shared_ptr<AtomicMove>> atomicMoves; ///< the newest first
    std::map<NodeId, TimePoint> bannedUntil;
    bool hasMet = false;
    Standing standing = Standing::Fine; ///< what its peers have concluded
    Timer watchdog;                     ///< their next conclusion, while it is silent
    Timer failover;

    std::shared_ptr<Dataset> data;
    TimePoint syncedAt; ///< when a replica's full copy is complete
    double offsetWhenStopped = 0;
    std::int64_t peakMemory = 0;
    Load load;
    Statistics statistics;

    const NodeId& id() const { return ids.back(); }
    bool running() const { return state == State::Running; }
    Keyspace& keys() const { return data->keys; }
    const View& view() const { return shared->view; }
    const Line& self() const { return view().lines[index]; }
    bool isPrimary() const { return self().isPrimary(); }
    bool hasOpenSlots() const { return !migrating.empty() || !importing.empty(); }
    /// The slots that it or its primary owns, in its own view.
    const SlotSet& shardSlots() const { return view().lines[isPrimary() ? index : self().primary].slots; }
};

} // namespace slotscope::sim
