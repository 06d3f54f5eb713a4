#pragma once

#include "cluster/cluster_state.h"

#include <algorithm>
#include <variant>

namespace slotscope {

/// A shard as a plan remembers it: by its members, since any of them may be the primary when the plan is
/// applied.
struct ShardRef {
    NodeRef primary;
    std::vector<NodeId> replicas;

    static ShardRef of(const Topology& topology, const Node& primary);
    /// The shard's primary now; null if the shard is gone.
    const Node* primaryIn(const Topology& topology) const;
    bool includes(const NodeId& id) const { return id == primary.id || std::ranges::count(replicas, id) > 0; }
    bool operator==(const ShardRef&) const = default;
};

struct MoveStep {
    ShardRef source;
    ShardRef target;
    SlotSet slots;

    bool operator==(const MoveStep&) const = default;
};

struct FailoverStep {
    enum class Mode { Planned, Force, Takeover };
    NodeRef replica;
    NodeRef primary;
    Mode mode = Mode::Planned; ///< the other two can lose writes, and are only ever the user's choice
    bool awaitSync = false;    ///< a replica that is still syncing is waited for, not refused
    bool primaryDown = false;  ///< when it was planned, which is why it is forced

    bool operator==(const FailoverStep&) const = default;
};

/// Brings an empty node into the cluster, as a primary without slots.
struct JoinStep {
    NodeRef node;

    bool operator==(const JoinStep&) const = default;
};

struct ReplicateStep {
    NodeRef node;
    ShardRef shard;

    bool operator==(const ReplicateStep&) const = default;
};

/// Resets a node without slots, and has all the others forget it.
struct ForgetStep {
    NodeRef node;

    bool operator==(const ForgetStep&) const = default;
};

/// Makes `owner` the one holder of slots that are open, ownerless, or have keys elsewhere.
struct RepairStep {
    SlotSet slots;
    ShardRef owner;
    std::vector<ShardRef> holders; ///< the other shards that have markers or keys for them

    bool operator==(const RepairStep&) const = default;
};

/// Has these nodes count traffic per slot, until they restart.
struct SlotStatsStep {
    std::vector<NodeRef> nodes;

    bool operator==(const SlotStatsStep&) const = default;
};

using Step =
    std::variant<MoveStep, FailoverStep, RepairStep, SlotStatsStep, JoinStep, ReplicateStep, ForgetStep>;

/// The nodes that a plan is to make safe to stop.
struct Evacuation {
    std::string place;
    std::vector<NodeId> nodes;

    bool operator==(const Evacuation&) const = default;
};

/// A change to a cluster, as a value to preview, save, check and apply.
struct Plan {
    std::string id; ///< names the applier's connections and the journal's rows
    std::string title;
    TimePoint created;
    std::vector<Step> steps;
    std::vector<std::string> notes; ///< what the planner wants its user to know
    std::optional<Evacuation> evacuation;

    /// Gives the plan an id of its own, from its steps and the state's time.
    static Plan make(const ClusterState& state, std::string title, std::vector<Step> steps);

    /// Whether a step can lose writes, so that applying it needs more than a click.
    bool forcesFailover() const;
    /// Those that its steps move.
    SlotSet slots() const;

    template <class Kind>
    std::vector<Kind> stepsOf() const {
        std::vector<Kind> found;
        for (const Step& step : steps) {
            if (const auto* wanted = std::get_if<Kind>(&step)) {
                found.push_back(*wanted);
            }
        }
        return found;
    }

    bool operator==(const Plan&) const = default;
};

/// One sentence.
std::string describe(const Step& step);

} // namespace slotscope
