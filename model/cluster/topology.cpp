#include "cluster/topology.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {
namespace {

// A node that was reset or removed still answers, with a view of its own. The fullest view says who belongs.
const NodesView& fullestView(std::span<const NodesView* const> views) {
    return *std::ranges::max(views, {}, [](const NodesView* view) {
        const bool servesSlots =
            std::ranges::any_of(view->nodes, [](const Node& n) { return !n.slots.empty(); });
        return std::pair(servesSlots, view->nodes.size());
    });
}

/// What all the views together say of one node.
struct Testimony {
    const Node* own = nullptr;
    const Node* newest = nullptr; ///< the line with the highest epoch among those of other nodes
    SlotSet slots;                ///< what those give it at that epoch
    bool failed = false;
    bool suspected = false;

    void hear(const Node& line) {
        failed |= line.failed;
        suspected |= line.suspected;
        if (newest == nullptr || line.configEpoch > newest->configEpoch) {
            newest = &line;
            slots = line.slots;
        } else if (line.configEpoch == newest->configEpoch && line.slots != slots) {
            slots |= line.slots;
        }
    }

    Node verdict() const {
        // A node is the authority on itself, unless another has heard from it since it answered.
        const bool outdated =
            own == nullptr || (newest != nullptr && newest->configEpoch > own->configEpoch && !slots.empty());
        Node node = outdated ? *newest : *own;
        node.slots = outdated ? slots : own->slots;
        node.markers = own != nullptr ? own->markers : std::vector<Marker>();
        // After a pod restarts, its own line can still hold the old address.
        if (newest != nullptr && newest->address.dialable()) {
            node.address = newest->address;
        }
        node.failed = failed;
        node.suspected = suspected && !failed;
        return node;
    }
};

} // namespace

Topology::Topology(std::vector<Node> nodes) : m_nodes(std::move(nodes)) {
    std::ranges::sort(m_nodes, {}, [](const Node& node) { return std::tie(node.address, node.id); });
    m_owners.fill(-1);
    m_indexes.reserve(m_nodes.size());
    for (int index = 0; index < std::ssize(m_nodes); ++index) {
        Node& node = m_nodes[index];
        m_indexes.emplace(node.id, index);
        if (!node.isPrimary()) {
            // Valkey's replicas repeat their primary's markers, sometimes stale ones.
            node.markers.clear();
            node.slots = {};
        }
        for (const Slot slot : std::exchange(node.slots, {}).list()) {
            if (m_owners[slot] < 0 || m_nodes[m_owners[slot]].configEpoch < node.configEpoch) {
                m_owners[slot] = static_cast<std::int16_t>(index);
            }
        }
        for (const Marker& marker : node.markers) {
            m_open.add(marker.slot);
        }
    }
    for (Slot first = 0, end = 0; first < kSlotCount; first = end) {
        while (end < kSlotCount && m_owners[end] == m_owners[first]) {
            ++end;
        }
        if (m_owners[first] >= 0) {
            m_nodes[m_owners[first]].slots.add({first, end - 1});
            m_covered.add({first, end - 1});
        }
    }
}

Topology Topology::merge(std::span<const NodesView* const> views) {
    if (views.empty()) {
        return Topology();
    }
    const NodesView& members = fullestView(views);
    std::unordered_map<std::string_view, Testimony> testimonies;
    for (const NodesView* view : views) {
        if (view != &members && members.find(view->self) == nullptr) {
            continue;
        }
        for (const Node& line : view->nodes) {
            if (line.id == view->self) {
                testimonies[line.id].own = &line;
            } else if (!line.handshake || view == &members) { // each view has its own id for a joining node
                testimonies[line.id].hear(line);
            }
        }
    }
    std::vector<Node> nodes;
    nodes.reserve(testimonies.size());
    for (const auto& [id, testimony] : testimonies) {
        nodes.push_back(testimony.verdict());
    }
    return Topology(std::move(nodes));
}

int Topology::indexOf(std::string_view id) const {
    const auto entry = m_indexes.find(id);
    return entry == m_indexes.end() ? -1 : entry->second;
}

const Node* Topology::find(std::string_view id) const {
    const int index = indexOf(id);
    return index < 0 ? nullptr : &m_nodes[index];
}

Result<const Node*> Topology::resolve(std::string_view text) const {
    const std::string wanted = lowerCase(trimmed(text));
    const auto address = Address::parse(wanted);
    const auto isAt = [&](const Node& node) {
        const bool loopback =
            address->host == "localhost" && (node.address.host == "127.0.0.1" || node.address.host == "::1");
        return node.address.port == address->port &&
               (loopback || lowerCase(node.address.host) == address->host ||
                lowerCase(node.hostname) == address->host);
    };
    std::vector<const Node*> matches;
    for (const Node& node : m_nodes) {
        if (address && (node.id.starts_with(wanted) || isAt(node))) {
            matches.push_back(&node);
        }
    }
    if (matches.empty()) {
        return badInput("No node of this cluster matches \"{}\": give a node's id or its host:port.",
                        printable(text));
    }
    if (matches.size() > 1) {
        return badInput("\"{}\" matches {} nodes: give more of the node's id.", printable(text),
                        matches.size());
    }
    return matches.front();
}

const Node* Topology::ownerOf(Slot slot) const {
    return m_owners[slot] < 0 ? nullptr : &m_nodes[m_owners[slot]];
}

const Node* Topology::primaryOf(const Node& node) const {
    const Node* current = &node;
    // Replicas chain for a moment after a failover or a drain; stale lines can even form a loop.
    for (int hops = 0; hops < 4 && current != nullptr && !current->isPrimary(); ++hops) {
        current = find(current->primaryId);
    }
    return current != nullptr && current->isPrimary() ? current : nullptr;
}

std::vector<const Node*> Topology::replicasOf(const Node& primary) const {
    std::vector<const Node*> replicas;
    for (const Node& node : m_nodes) {
        if (node.isReplica() && node.primaryId == primary.id) {
            replicas.push_back(&node);
        }
    }
    return replicas;
}

SlotSet Topology::differenceFrom(const NodesView& view) const {
    SlotSet different;
    SlotSet seen;
    for (const Node& line : view.nodes) {
        const Node* node = find(line.id);
        if (node == nullptr || node->slots != line.slots) {
            different |= node == nullptr ? line.slots : line.slots - node->slots;
        }
        for (const SlotRange range : line.slots.ranges()) {
            seen.add(range);
        }
    }
    return different | (m_covered - seen);
}

} // namespace slotscope
