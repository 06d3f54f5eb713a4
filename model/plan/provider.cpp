#include "plan/provider.h"

#include "cluster/text.h"

#include <regex>

namespace slotscope {
namespace {

/// Names come from servers and from what the user typed, and stay one word in a shell.
std::string shellWord(const std::string& word) {
    if (std::ranges::all_of(word,
                            [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; })) {
        return word;
    }
    return "'" + std::regex_replace(word, std::regex("'"), "'\\''") + "'";
}

class Service {
public:
    static std::optional<Service> of(const ClusterState& state) {
        std::string marks = lowerCase(state.origin.name + " " + state.origin.seed);
        for (const Node& node : state.nodes()) {
            const Info* info = state.statusOf(node.id).info();
            marks += lowerCase(fmt::format(" {} {} {}", node.address.host, node.hostname,
                                           info != nullptr ? info->field("os") : ""));
        }
        const auto has = [&](const char* mark) { return marks.find(mark) != std::string::npos; };
        const bool memoryDb = has("amazon memorydb") || (has(".memorydb.") && has(".amazonaws.com"));
        return memoryDb || has("amazon elasticache") || has(".cache.amazonaws.com")
                   ? std::optional(Service(state, memoryDb))
                   : std::nullopt;
    }

    ProviderAdvice failOver(const NodeId& member) const {
        return advise(m_memoryDb ? "memorydb failover-shard" : "elasticache test-failover",
                      (m_memoryDb ? "--shard-name " : "--node-group-id ") + shardName(member),
                      "The service picks the replica, and limits how often this may run.");
    }

    ProviderAdvice resize(int moreShards, const NodeId& leaving = {}) const {
        const auto count =
            std::ranges::count_if(m_state.nodes(), [](const Node& node) { return !node.slots.empty(); }) +
            moreShards;
        if (m_memoryDb) {
            return moreShards == 0 ? advise("", "", "It moves slots only when the number of shards changes.")
                                   : advise("memorydb update-cluster",
                                            fmt::format("--shard-configuration ShardCount={}", count),
                                            "The service picks the shards and the slots.");
        }
        return advise("elasticache modify-replication-group-shard-configuration",
                      fmt::format("--node-group-count {}{} --apply-immediately", count,
                                  moreShards < 0 ? " --node-groups-to-remove " + shardName(leaving) : ""),
                      "The service shares the slots out evenly by number; it cannot be told which to move.");
    }

    ProviderAdvice changeReplicas(int more) const {
        const auto count =
            std::ssize(
                std::ranges::max(m_state.shards, {}, [](const Shard& shard) { return shard.replicas.size(); })
                    .replicas) +
            more;
        const auto* note = "This sets the number of replicas of every shard.";
        return m_memoryDb ? advise("memorydb update-cluster",
                                   fmt::format("--replica-configuration ReplicaCount={}", count), note)
                          : advise(more > 0 ? "elasticache increase-replica-count"
                                            : "elasticache decrease-replica-count",
                                   fmt::format("--new-replica-count {} --apply-immediately", count), note);
    }

    ProviderAdvice advise(const std::string& action, const std::string& arguments, std::string note) const {
        ProviderAdvice advice{m_memoryDb ? "Amazon MemoryDB" : "Amazon ElastiCache", "", std::move(note)};
        if (!action.empty()) {
            advice.command = fmt::format("aws {} {} {} {}", action,
                                         m_memoryDb ? "--cluster-name" : "--replication-group-id",
                                         clusterName(), arguments);
            const bool blanks = advice.command.find("YOUR_") != std::string::npos;
            advice.note +=
                blanks
                    ? " The nodes do not announce the names that begin with YOUR_; the AWS console has them."
                    : "";
        }
        return advice;
    }

private:
    Service(const ClusterState& state, bool memoryDb) : m_state(state), m_memoryDb(memoryDb) {}

    /// A node is announced as CLUSTER-SHARD-NUMBER.…
    static std::string partOfName(const Node& node, int part) {
        static const std::regex pattern(R"(^([^.]+)-(\d{4})-\d{3}\.)");
        std::smatch match;
        return std::regex_search(node.hostname, match, pattern) ||
                       std::regex_search(node.address.host, match, pattern)
                   ? match.str(part)
                   : "";
    }

    std::string clusterName() const {
        for (const Node& node : m_state.nodes()) {
            if (const std::string name = partOfName(node, 1); !name.empty()) {
                return shellWord(name);
            }
        }
        std::smatch match;
        const std::string& given = m_state.origin.seed.empty() ? m_state.origin.name : m_state.origin.seed;
        const bool endpoint = std::regex_search(
            given, match, std::regex(R"(^clustercfg\.([^.]+)\.|^([^.]+)\.[^.]+\.clustercfg\.)"));
        return endpoint ? shellWord(match.str(1) + match.str(2)) : "YOUR_CLUSTER";
    }

    std::string shardName(const NodeId& member) const {
        const Node* node = m_state.topology->find(member);
        const std::string name = node != nullptr ? partOfName(*node, 2) : "";
        return name.empty() ? "YOUR_SHARD" : name;
    }

    const ClusterState& m_state;
    bool m_memoryDb;
};

} // namespace

std::optional<ProviderAdvice> providerAdvice(const ClusterState& state, const Plan& plan) {
    const auto service = Service::of(state);
    if (!service || state.shards.empty()) {
        return std::nullopt;
    }
    const auto moves = plan.stepsOf<MoveStep>();
    if (!moves.empty()) {
        const Node* source = moves.front().source.primaryIn(*state.topology);
        return source != nullptr && (source->slots - plan.slots()).empty() ? service->resize(-1, source->id)
                                                                           : service->resize(0);
    }
    if (const auto failovers = plan.stepsOf<FailoverStep>(); !failovers.empty()) {
        ProviderAdvice advice = service->failOver(failovers.front().primary.id);
        for (std::size_t index = 1; index < failovers.size(); ++index) {
            advice.command += "\n" + service->failOver(failovers[index].primary.id).command;
        }
        return advice;
    }
    return plan.stepsOf<ForgetStep>().empty() ? service->advise("", "", "It has no command for this.")
                                              : service->changeReplicas(-1);
}

std::optional<ProviderAdvice> providerGrowthAdvice(const ClusterState& state, int moreShards) {
    const auto service = Service::of(state);
    if (!service || state.shards.empty()) {
        return std::nullopt;
    }
    return moreShards > 0 ? service->resize(moreShards) : service->changeReplicas(1);
}

} // namespace slotscope
