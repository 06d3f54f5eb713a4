#include "plan/preview.h"

#include "cluster/plausible_time.h"
#include "plan/move_cost.h"
#include "plan/move_method.h"
#include "plan/standing.h"

#include <list>

namespace slotscope {
namespace {

Figure plus(Figure a, Figure b, double sign = 1) {
    return a && b ? Figure(std::max(0.0, *a + sign * *b)) : std::nullopt;
}

/// Plays a plan's unfinished steps on a copy of the map.
class Projection {
public:
    Projection(const ClusterState& state, const ApplyOptions& options)
        : m_state(state), m_options(options), m_nodes(state.nodes().begin(), state.nodes().end()) {
        m_preview.keys = m_preview.bytes = 0;
        m_preview.duration = Duration::zero();
    }

    void operator()(const MoveStep& step) {
        const MoveStanding standing = standingOf(step, *m_state.topology);
        if (standing.remaining.empty()) {
            return;
        }
        Node& source = node(standing.source->id);
        Node& target = node(standing.target->id);
        source.slots = source.slots - standing.remaining;
        target.slots |= standing.remaining;
        for (Node* end : {&source, &target}) {
            std::erase_if(end->markers,
                          [&](const Marker& marker) { return step.slots.contains(marker.slot); });
        }

        const Figure keys = m_state.slots.keys.sum(standing.remaining);
        const Figure bytes = bytesInSlots(m_state, *standing.source, standing.remaining);
        m_preview.moving |= standing.remaining;
        m_preview.keys = plus(m_preview.keys, keys);
        m_preview.bytes = plus(m_preview.bytes, bytes);
        const bool atomic = chooseMethod(m_state, *standing.source, *standing.target, {}, m_options).atomic;
        const auto estimate =
            estimateMove(m_state, *standing.source, standing.remaining, atomic, m_options.stallBudget);
        m_preview.duration = estimate && m_preview.duration
                                 ? plausibleDuration(toSeconds(*m_preview.duration + estimate->total))
                                 : std::nullopt;
        if (estimate && !atomic) {
            m_preview.longestOpen = std::max(m_preview.longestOpen, std::optional(estimate->longestOpen));
        }
        for (const auto& [end, sign] : {std::pair{&source, -1.0}, {&target, 1.0}}) {
            ShardLoad& load = loadAfter(end->id);
            load.keys = plus(load.keys, keys, sign);
            load.memory = plus(load.memory, bytes, sign);
        }
        if (source.slots.empty()) {
            m_emptied[source.id] = standing.source;
            m_syncSource = target.id;
        }
    }

    void operator()(const FailoverStep& step) {
        const Node* replica = m_state.topology->find(step.replica.id);
        const Node* primary = replica != nullptr ? m_state.topology->primaryOf(*replica) : nullptr;
        if (primary == nullptr || primary == replica) {
            return;
        }
        for (Node& member : m_nodes) {
            if (member.id == primary->id || member.primaryId == primary->id) {
                member.role = Role::Replica;
                member.primaryId = replica->id;
            }
        }
        Node& promoted = node(replica->id);
        promoted.role = Role::Primary;
        promoted.primaryId.clear();
        promoted.slots = std::exchange(node(primary->id).slots, {});
        ShardLoad& load = loadAfter(primary->id);
        load.primary = replica->ref();
        load.memory = m_state.statusOf(replica->id).figure("used_memory");
        m_preview.duration.reset();
    }

    void operator()(const RepairStep& step) {
        const Node* owner = step.owner.primaryIn(*m_state.topology);
        if (owner == nullptr) {
            return;
        }
        node(owner->id).slots |= step.slots - m_state.topology->covered();
        for (Node& any : m_nodes) {
            std::erase_if(any.markers,
                          [&](const Marker& marker) { return step.slots.contains(marker.slot); });
        }
        loadAfter(owner->id);
    }

    void operator()(const SlotStatsStep& /*step*/) {}

    void operator()(const JoinStep& step) {
        if (m_state.topology->find(step.node.id) == nullptr) {
            Node& joined = m_nodes.emplace_back();
            static_cast<NodeRef&>(joined) = step.node;
            joined.role = Role::Primary;
        }
        m_preview.duration.reset();
    }

    void operator()(const ReplicateStep& step) {
        const Node* primary = step.shard.primaryIn(*m_state.topology);
        if (const auto replica = std::ranges::find(m_nodes, step.node.id, &Node::id);
            replica != m_nodes.end() && replica->slots.empty()) {
            replica->role = Role::Replica;
            replica->primaryId = primary != nullptr ? primary->id : step.shard.primary.id;
        }
        m_preview.duration.reset();
    }

    void operator()(const ForgetStep& step) {
        std::erase_if(m_nodes, [&](const Node& leaving) {
            return leaving.id == step.node.id && leaving.slots.empty();
        });
        // Removed at once, an emptied primary never starts its sync.
        m_emptied.erase(step.node.id);
    }

    Preview finish() {
        auto after = std::make_shared<ClusterState>(m_state);
        after->topology = std::make_shared<Topology>(std::vector(m_nodes.begin(), m_nodes.end()));
        after->shards = groupShards(*after->topology, &m_state);
        after->statuses.clear();
        std::ranges::transform(after->nodes(), std::back_inserter(after->statuses),
                               [this](const Node& n) { return m_state.statusOf(n.id); });
        for (const Shard& shard : m_state.shards) {
            m_preview.shards.push_back(changeOf(shard, *after));
        }
        for (const Shard& shard : after->shards) {
            if (m_state.shardNumbered(shard.number) == nullptr) {
                m_preview.shards.push_back(
                    {shard.number,
                     {},
                     {after->primaryOf(shard), static_cast<int>(shard.replicas.size()), 0, 0},
                     true,
                     true});
            }
        }
        noteFullSyncs();
        m_preview.after = std::move(after);
        return std::move(m_preview);
    }

private:
    /// A member's line. One that an earlier step forgot comes back, since only a hand-made plan does that.
    Node& node(const NodeId& id) {
        const auto found = std::ranges::find(m_nodes, id, &Node::id);
        return found != m_nodes.end() ? *found : m_nodes.emplace_back(*m_state.topology->find(id));
    }

    ShardChange changeOf(const Shard& shard, const ClusterState& after) const {
        const auto touched = m_changed.find(shard.number);
        ShardChange change{shard.number, loadBefore(shard),
                           touched != m_changed.end() ? touched->second : loadBefore(shard)};
        const Shard* successor = after.shardNumbered(shard.number);
        change.removed = successor == nullptr;
        if (change.removed) {
            change.after = {change.before.primary, 0, 0, 0, 0};
        } else {
            const SlotSet& slots = after.primaryOf(*successor).slots;
            change.after.replicas = static_cast<int>(successor->replicas.size());
            change.after.slots = slots.size();
            change.after.traffic = m_state.slots.traffic.sum(slots);
        }
        const auto ids = [](const ClusterState& state) {
            return [&state](int index) -> const NodeId& { return state.nodes()[index].id; };
        };
        change.changed =
            touched != m_changed.end() || change.removed ||
            !std::ranges::equal(shard.replicas, successor->replicas, {}, ids(m_state), ids(after));
        return change;
    }

    void noteFullSyncs() {
        std::int64_t syncs = 0;
        for (const auto& [id, primary] : m_emptied) {
            syncs += 1 + std::ssize(m_state.topology->replicasOf(*primary));
        }
        if (syncs > 0) {
            m_preview.notes.push_back(
                fmt::format("{} will have no slot left. Unless cluster-allow-replica-migration is off, the "
                            "nodes of an emptied shard become replicas of the last target: {} of ≈ {}.",
                            m_emptied.size() == 1 ? m_emptied.begin()->second->name()
                                                  : counted(std::ssize(m_emptied), "shard"),
                            counted(syncs, "full sync"), formatBytes(loadAfter(m_syncSource).memory)));
        }
    }

    ShardLoad loadBefore(const Shard& shard) const {
        const Node& primary = m_state.primaryOf(shard);
        const Info* info = m_state.statuses[shard.primary].info();
        return {primary.ref(),
                static_cast<int>(shard.replicas.size()),
                primary.slots.size(),
                info != nullptr ? info->keys() : std::nullopt,
                info != nullptr ? info->usedMemory() : std::nullopt,
                m_state.slots.traffic.sum(primary.slots)};
    }

    ShardLoad& loadAfter(const NodeId& member) {
        const Shard& shard = *m_state.shardOf(member);
        return m_changed.try_emplace(shard.number, loadBefore(shard)).first->second;
    }

    const ClusterState& m_state;
    const ApplyOptions& m_options;
    std::list<Node> m_nodes;
    std::map<int, ShardLoad> m_changed;
    std::map<NodeId, const Node*> m_emptied;
    NodeId m_syncSource;
    Preview m_preview;
};

} // namespace

Preview previewPlan(const Plan& plan, const ClusterState& state, const ApplyOptions& options) {
    Projection projection(state, options);
    for (const Step& step : plan.steps) {
        std::visit(projection, step);
    }
    Preview preview = projection.finish();
    preview.notes.insert(preview.notes.begin(), plan.notes.begin(), plan.notes.end());
    return preview;
}

} // namespace slotscope
