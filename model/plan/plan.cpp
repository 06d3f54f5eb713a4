#include "plan/plan.h"

namespace slotscope {
namespace {

std::string sentence(const MoveStep& step) {
    return fmt::format("Move {} ({}) from {} to {}", counted(step.slots.size(), "slot"), step.slots.brief(),
                       step.source.primary.name(), step.target.primary.name());
}

std::string sentence(const FailoverStep& step) {
    constexpr std::array manners{"", ", by force", ", by takeover"};
    return fmt::format("Promote {} in place of {}{}{}", step.replica.name(), step.primary.name(),
                       manners[static_cast<int>(step.mode)], step.awaitSync ? ", once it is in sync" : "");
}

std::string sentence(const JoinStep& step) {
    return fmt::format("Bring {} into the cluster", step.node.name());
}

std::string sentence(const ReplicateStep& step) {
    return fmt::format("Make {} a replica of {}, by a full sync", step.node.name(),
                       step.shard.primary.name());
}

std::string sentence(const ForgetStep& step) {
    return fmt::format("Reset {} and have every node forget it", step.node.name());
}

std::string sentence(const RepairStep& step) {
    std::vector<std::string> holders;
    std::ranges::transform(step.holders, std::back_inserter(holders),
                           [](const ShardRef& shard) { return shard.primary.name(); });
    return fmt::format("Settle {} ({}) on {}{}{}", counted(step.slots.size(), "slot"), step.slots.brief(),
                       step.owner.primary.name(), holders.empty() ? "" : ", with any keys that are on ",
                       fmt::join(holders, ", "));
}

std::string sentence(const SlotStatsStep& step) {
    return fmt::format("Set cluster-slot-stats-enabled on {}", counted(std::ssize(step.nodes), "node"));
}

} // namespace

ShardRef ShardRef::of(const Topology& topology, const Node& primary) {
    ShardRef shard{primary.ref()};
    for (const Node* replica : topology.replicasOf(primary)) {
        shard.replicas.push_back(replica->id);
    }
    return shard;
}

const Node* ShardRef::primaryIn(const Topology& topology) const {
    const Node* planned = topology.find(primary.id);
    if (planned != nullptr && planned->isPrimary() && !planned->slots.empty()) {
        return planned;
    }
    // A primary that died is still listed as one, without slots, beside the replica that replaced it.
    for (const NodeId& id : replicas) {
        if (const Node* promoted = topology.find(id); promoted != nullptr && promoted->isPrimary()) {
            if (planned == nullptr || !planned->isPrimary() || promoted->configEpoch > planned->configEpoch) {
                return promoted;
            }
        }
    }
    return planned != nullptr ? topology.primaryOf(*planned) : nullptr;
}

Plan Plan::make(const ClusterState& state, std::string title, std::vector<Step> steps) {
    std::string identity = std::to_string(state.time.time_since_epoch().count());
    for (const Step& step : steps) {
        identity += describe(step);
    }
    return {fmt::format("{:08x}", static_cast<std::uint32_t>(std::hash<std::string>()(identity))),
            std::move(title), std::chrono::floor<std::chrono::milliseconds>(state.time), std::move(steps)};
}

bool Plan::forcesFailover() const {
    return std::ranges::any_of(stepsOf<FailoverStep>(), [](const FailoverStep& step) {
        return step.mode != FailoverStep::Mode::Planned;
    });
}

SlotSet Plan::slots() const {
    SlotSet all;
    for (const MoveStep& step : stepsOf<MoveStep>()) {
        all |= step.slots;
    }
    return all;
}

std::string describe(const Step& step) {
    return std::visit([](const auto& kind) { return sentence(kind); }, step);
}

} // namespace slotscope
