#include "operate/agreement.h"

namespace slotscope {
namespace {

std::string epochTrouble(const ClusterState& state, const std::vector<NodesView>& views) {
    std::map<std::uint64_t, const Node*> byEpoch;
    for (const NodesView& view : views) {
        const Node* node = state.topology->find(view.self);
        if (node == nullptr || !node->isPrimary()) {
            continue;
        }
        // The servers settle a tie by raising one of the two.
        const auto [other, unique] = byEpoch.emplace(node->configEpoch, node);
        if (!unique && !(node->slots.empty() && other->second->slots.empty())) {
            return fmt::format("{} and {} share config epoch {}.", node->name(), other->second->name(),
                               node->configEpoch);
        }
        for (const Node& line : view.nodes) {
            const Node* owner = line.slots.empty() ? nullptr : state.topology->find(line.id);
            if (owner != nullptr && !owner->slots.empty() && line.configEpoch != owner->configEpoch) {
                return fmt::format("{} has not heard of the config epoch of {}.", node->name(),
                                   owner->name());
            }
        }
    }
    return {};
}

} // namespace

std::string mapDisagreement(const ClusterState& state) {
    for (const auto& [id, slots] : state.dissent) {
        // Others go on remembering a slot's last owner until a new one claims it, and a node hears no news of
        // a slot that it is importing.
        SlotSet disputed = slots & state.topology->covered();
        for (const Marker& marker : state.topology->find(id)->markers) {
            disputed = marker.direction == Marker::Direction::Importing
                           ? disputed - SlotSet(marker.slot, marker.slot)
                           : disputed;
        }
        if (!disputed.empty()) {
            return fmt::format("{} sees another owner for {}.", state.topology->find(id)->name(),
                               disputed.brief());
        }
    }
    return {};
}

std::string roleDisagreement(const ClusterState& state, const std::vector<NodesView>& views) {
    for (const NodesView& view : views) {
        const Node* viewer = state.topology->find(view.self);
        for (const Node& line : view.nodes) {
            const Node* node = state.statusOf(line.id).up() ? state.topology->find(line.id) : nullptr;
            if (viewer != nullptr && node != nullptr &&
                (line.role != node->role || line.primaryId != node->primaryId)) {
                return fmt::format("{} has not heard of the new role of {}.", viewer->name(), node->name());
            }
            // It will follow as soon as it hears that its primary has stepped down.
            if (const Node* followed = node != nullptr ? state.topology->find(node->primaryId) : nullptr;
                followed != nullptr && followed->isReplica()) {
                return fmt::format("{} still replicates {}, which is no longer a primary.", node->name(),
                                   followed->name());
            }
        }
    }
    return mapDisagreement(state);
}

Result<ClusterState> awaitSafeEpochs(Run& run) {
    const auto obstacle = [&](const ClusterState& state) {
        const std::string disagreement = mapDisagreement(state);
        return disagreement.empty() ? epochTrouble(state, run.inspector.views()) : disagreement;
    };
    return run.waitFor(obstacle, 30s, {.rates = true, .retryDown = false});
}

} // namespace slotscope
