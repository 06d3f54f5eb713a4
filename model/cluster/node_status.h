#pragma once

#include "cluster/atomic_job.h"
#include "cluster/info.h"

#include <map>
#include <memory>

namespace slotscope {

struct NamedRate {
    std::string name;
    double perSecond = 0;
    Figure microsPerCall; ///< for commands
};

/// Per second, between two polls of one node, without the commands that monitoring and resharding use.
struct Rates {
    double ops = 0; ///< on a replica this includes the writes that it replays
    double reads = 0;
    double writes = 0;
    double errors = 0;
    double evictions = 0;
    double migrations = 0;             ///< MIGRATE calls, by any tool
    Figure hitRate;                    ///< 0 to 1; unknown without lookups
    Figure cpu;                        ///< share of one core
    std::vector<NamedRate> commands;   ///< busiest first
    std::vector<NamedRate> errorCodes; ///< most frequent first
    Figure lookups;                    ///< of keys: what the hit rate rests on
    Figure rejectedConnections;
    Figure replicationBytes; ///< the growth of its replication stream
};

struct SlowCommand {
    TimePoint time;
    Duration duration{};
    std::string command;
    std::string key;          ///< private bytes: never exported unasked. Values are not kept at all.
    std::optional<Slot> slot; ///< the key's, which its alias would not give
};

/// The few settings that are read by CONFIG GET, by name.
using Settings = std::map<std::string, std::string, std::less<>>;

/// What polling knows of one node.
struct NodeStatus {
    enum class Reach { Waiting, Up, Down };
    Reach reach = Reach::Waiting;
    std::string problem; ///< why it is down, or why an answering node has no figures
    std::optional<TimePoint> lastSeen;
    std::optional<Duration> roundTrip;
    Duration quickestRoundTrip{};         ///< the network's own share of a round trip, near enough
    std::shared_ptr<const Info> lastInfo; ///< kept while the node is down; figures come from info()
    std::shared_ptr<const Rates> rates;   ///< null for a gap: first poll, restart, counter reset, down
    std::shared_ptr<const std::vector<SlowCommand>> slowLog; ///< newest first; null if it cannot be read

    std::vector<AtomicJob> runningJobs;
    std::shared_ptr<const Settings> settings; ///< null if they cannot be read

    bool up() const { return reach == Reach::Up; }
    /// Null unless current.
    const Info* info() const { return up() ? lastInfo.get() : nullptr; }
    /// A number from the current INFO.
    Figure figure(std::string_view field) const {
        return info() != nullptr ? info()->number(field) : std::nullopt;
    }
};

} // namespace slotscope
