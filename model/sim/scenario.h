#pragma once

#include "cluster/node.h"
#include "cluster/server_version.h"
#include "cluster/time.h"

#include <cstdint>
#include <map>
#include <set>

namespace slotscope {

/// What a simulated cluster is made of, holds and is asked to do.
struct Scenario {
    /// Slots that are fuller and busier than the rest, by these factors.
    struct Band {
        SlotRange slots;
        double keys = 1;
        double traffic = 1;
    };

    /// A rush on a hash tag that comes round again and again.
    struct Peak {
        double trafficShare = 0; ///< at its height, on top of the cluster's usual traffic
        Duration every = 5min;
        Duration at{}; ///< after the start of the run, and of each period
        Duration lasts = 1min;
    };

    /// `count` hash tags that share the keys and the traffic, the first taking the most.
    struct Tags {
        std::string name;
        int count = 1;
        std::int64_t keys = 0;
        int keyBytes = 0;
        double trafficShare = 0;
        Peak peak; ///< for a single tag
    };

    struct SlotContent {
        std::int64_t keys = 0;
        double bytes = 0;
        double traffic = 0; ///< in any unit
    };

    struct Data {
        std::string prefix = "key";
        std::int64_t keys = 0; ///< without a hash tag, before the bands multiply them
        int keyBytes = 100;
        std::vector<Band> bands;
        std::vector<Tags> tags;
        std::string type = "hash";
        double idleShare = 0;           ///< of the keys without a tag, those unused for over a week
        std::vector<SlotContent> slots; ///< all 16,384, in place of `keys` and `bands`
    };

    /// One command's share of the reads or of the writes, and what a call costs.
    struct Operation {
        std::string name;
        double share = 0;
        double microseconds = 0;
        double requestBytes = 0;
        double replyBytes = 0;
    };

    struct Traffic {
        double readsPerSecond = 0;
        double writesPerSecond = 0; ///< on average, bursts included
        double replicaReadShare = 0;
        Duration burstEvery = 60s;
        double burstWriteShare = 0;
        std::vector<Operation> reads;
        std::vector<Operation> writes;
        double hitRate = 0.972;
        double newKeyShare = 0;    ///< of the writes, those that make a key
        double crossSlotShare = 0; ///< CROSSSLOT errors for each read
        Duration slowEvery{};      ///< how often each node's dearest read is slow; zero for never
        std::string slowTag;       ///< those reads are of this Tags' keys, and block the node by their size
    };

    using Settings = std::map<std::string, std::string>;

    /// One server as it starts.
    struct Member {
        Node node;
        bool spare = false; ///< running and empty, but not yet in the cluster
        bool down = false;
        ServerVersion version;
        bool slotStats = false;
        std::int64_t maxMemory = 0;
        std::string evictionPolicy;
        std::int64_t hostMemory = 0;
        std::optional<std::int64_t> overheadBytes; ///< all its memory but the keys'; else that is modelled
        Settings settings;
    };

    std::string name;
    std::string title;
    std::string summary;
    std::string lookFor; ///< what its welcome card points out
    ServerVersion version;
    /// An upgrade that stopped halfway: the primaries run the first, the replicas the others and `version`.
    std::vector<ServerVersion> olderVersions;
    int shards = 3;
    int replicasEach = 1;
    int spareNodes = 0; ///< running and empty, but not yet in the cluster
    int nodesPerHost = 1;

    bool slotStats = false;     ///< cluster-slot-stats-enabled, where the version has it
    std::int64_t maxMemory = 0; ///< bytes a node; 0 is no limit
    std::string evictionPolicy = "noeviction";
    std::int64_t hostMemory = 0; ///< 0 for plenty
    Settings settings;           ///< what CONFIG GET gives in place of its defaults
    Duration nodeTimeout = 15s;
    bool allowReplicaMigration = true;
    std::string user = "default";
    std::string password;
    std::set<std::string, std::less<>> deniedCommands; ///< as an ACL names them: "config", "cluster|setslot"

    Data data;
    Traffic traffic;

    /// If any, these start in place of even shards. See membersOf().
    std::vector<Member> members;
};

Result<Scenario> loadScenario(std::string_view name);

/// Ordered by name.
std::vector<Scenario> builtInScenarios();

} // namespace slotscope
