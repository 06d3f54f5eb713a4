#pragma once

#include "cluster/nodes_view.h"

#include <array>
#include <map>
#include <unordered_map>

namespace slotscope {

/// Who is in the cluster, and who owns each slot.
class Topology {
public:
    /// Where two primaries claim a slot, the higher config epoch wins, as it does on the servers.
    explicit Topology(std::vector<Node> nodes = {});

    /// One map from several nodes' views, taken at about the same time.
    static Topology merge(std::span<const NodesView* const> views);

    /// Ordered by address.
    const std::vector<Node>& nodes() const { return m_nodes; }
    /// -1 for an unknown id.
    int indexOf(std::string_view id) const;
    const Node* find(std::string_view id) const;
    /// The node that a user means by an id, a unique start of one, or host:port.
    Result<const Node*> resolve(std::string_view text) const;

    /// -1 for a slot without an owner.
    int ownerIndex(Slot slot) const { return m_owners[slot]; }
    const Node* ownerOf(Slot slot) const;
    /// The primary of a node's shard: the node itself if it is one.
    const Node* primaryOf(const Node& node) const;
    std::vector<const Node*> replicasOf(const Node& primary) const;

    const SlotSet& covered() const { return m_covered; }
    /// Slots that some primary marks as migrating or importing.
    const SlotSet& openSlots() const { return m_open; }

    /// The slots to which `view` gives another owner than this map does.
    SlotSet differenceFrom(const NodesView& view) const;

    bool operator==(const Topology& other) const { return m_nodes == other.m_nodes; }

private:
    struct IdHash : std::hash<std::string_view> {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name
    };

    std::vector<Node> m_nodes;
    std::unordered_map<NodeId, int, IdHash, std::equal_to<>> m_indexes;
    std::array<std::int16_t, kSlotCount> m_owners{};
    SlotSet m_covered;
    SlotSet m_open;
};

} // namespace slotscope
