#include "link/permissions.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {
namespace {

constexpr auto kProbeKey = "slotscope-probe";

std::vector<Permission> lookingPermissions(const std::optional<ServerVersion>& version) {
    constexpr auto survey = "memory per slot, big keys and hash tags";
    std::vector<Permission> permissions{
        {{"CLUSTER", "NODES"}, "the map of the cluster"},
        {{"INFO", "server"}, "every figure and chart, and all plans"},
        {{"CLUSTER", "MYID"}, "making sure which node answers at an address"},
        {{"CLUSTER", "INFO"}, "waiting for nodes to agree"},
        {{"CLUSTER", "COUNTKEYSINSLOT", "0"}, "keys per slot"},
        {{"CLUSTER", "GETKEYSINSLOT", "0", "0"}, survey},
        {{"SCAN", "0", "COUNT", "1"}, survey},
        {{"MEMORY", "USAGE", kProbeKey}, survey},
        {{"OBJECT", "IDLETIME", kProbeKey}, "finding cold keys"},
        {{"SLOWLOG", "GET", "1"}, "slow commands"},
        {{"CONFIG", "GET", kProbeKey}, "findings about settings"},
        {{"CLIENT", "SETNAME", "slotscope"}, "letting others see that Slotscope is at work"},
        {{"CLIENT", "LIST", "TYPE", "master"}, "noticing another operator's plan"},
    };
    if (version && version->hasSlotStats()) {
        permissions.push_back({{"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "0", "0"}, "traffic per slot"});
    }
    if (version && version->hasAtomicMigration()) {
        permissions.push_back({version->product == Product::Valkey
                                   ? Command{"CLUSTER", "GETSLOTMIGRATIONS"}
                                   : Command{"CLUSTER", "MIGRATION", "STATUS", "ALL"},
                               "atomic moves, and seeing those of others"});
    }
    return permissions;
}

/// Each change is refused for its arguments.
std::vector<Permission> operatingPermissions(const std::optional<ServerVersion>& version) {
    constexpr auto moves = "moving and repairing slots";
    constexpr auto duplicates = "comparing a key that an interrupted move left on both nodes";
    std::vector<Permission> permissions{
        {{"CLUSTER", "SETSLOT", "-1", "STABLE"}, moves},
        {{"MIGRATE", "", "0", "", "no-database", "0", "KEYS", kProbeKey}, moves},
        {{"RESTORE-ASKING", kProbeKey, "-1", ""}, moves},
        {{"SELECT", "0"}, moves},
        {{"ASKING"}, duplicates},
        {{"DUMP", kProbeKey}, duplicates},
        {{"TYPE", kProbeKey}, duplicates},
        {{"HGETALL", kProbeKey}, duplicates},
        {{"SMEMBERS", kProbeKey}, duplicates},
        {{"CLUSTER", "FAILOVER", "PROBE"}, "failovers and evacuations"},
        {{"CLUSTER", "MEET", "no-address", "no-port"}, "adding nodes"},
        {{"CLUSTER", "REPLICATE", "no-node"}, "attaching replicas"},
        {{"CLUSTER", "FORGET", "no-node"}, "removing nodes"},
        {{"CLUSTER", "RESET", "PROBE"}, "removing nodes"},
    };
    if (version && version->hasAtomicMigration() && version->product == Product::Valkey) {
        permissions.push_back(
            {{"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "-1", "-1", "NODE", "none"}, "atomic moves"});
    }
    return permissions;
}

} // namespace

std::vector<Permission> permissionsFor(const std::optional<ServerVersion>& version, Access access) {
    std::vector<Permission> permissions = lookingPermissions(version);
    if (access == Access::Operate) {
        std::ranges::move(operatingPermissions(version), std::back_inserter(permissions));
    }
    return permissions;
}

std::string grantFor(const Command& command, const Reply& refusal) {
    if (!refusal.isError("NOPERM")) {
        return {};
    }
    if (refusal.text.find("to access") != std::string::npos) {
        return "~*";
    }
    std::string name = lowerCase(commandName(command));
    std::ranges::replace(name, ' ', '|');
    return "+" + name;
}

} // namespace slotscope
