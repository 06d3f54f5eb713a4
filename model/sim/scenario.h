#pragma once

#include "cluster/server_version.h"
#include "cluster/slot_set.h"
#include "cluster/time.h"

#include <cstdint>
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

    /// `count` hash tags that share the keys and the traffic, the first taking the most.
    struct Tags {
        std::string name;
        int count = 1;
        std::int64_t keys = 0;
        int keyBytes = 0;
        double trafficShare = 0;
    };

    struct Data {
        std::string prefix = "key";
        std::int64_t keys = 0; ///< without a hash tag, before the bands multiply them
        int keyBytes = 100;
        std::vector<Band> bands;
        std::vector<Tags> tags;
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
    };

    std::string name;
    std::string title;
    std::string summary;
    ServerVersion version;
    int shards = 3;
    int replicasEach = 1;
    int spareNodes = 0; ///< running and empty, but not yet in the cluster

    bool slotStats = false;     ///< cluster-slot-stats-enabled, where the version has it
    std::int64_t maxMemory = 0; ///< bytes a node; 0 is no limit
    Duration nodeTimeout = 15s;
    bool allowReplicaMigration = true;
    std::string user = "default";
    std::string password;
    std::set<std::string, std::less<>> deniedCommands; ///< as an ACL names them: "config", "cluster|setslot"

    Data data;
    Traffic traffic;
};

Result<Scenario> loadScenario(std::string_view name);

/// Ordered by name.
std::vector<Scenario> builtInScenarios();

} // namespace slotscope
