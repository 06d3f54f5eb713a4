#include "plan/loss.h"

#include "cluster/figures.h"
#include "cluster/placement.h"
#include "cluster/unpolled.h"
#include "plan/replica_choice.h"

namespace slotscope {
namespace {

Figure opsServed(const Node& node, const NodeStatus& status) {
    return !status.rates ? std::nullopt : Figure(node.isReplica() ? status.rates->reads : status.rates->ops);
}

} // namespace

std::string Loss::summary() const {
    std::string text;
    if (slots > 0) {
        text = fmt::format("{}{} would be unavailable ", counted(slots, "slot"),
                           keys ? " with " + formatCompact(keys) + " keys" : "");
        text += !majorityRemains() ? "with no election possible. "
                : slotsStranded == 0
                    ? "until a replica is elected. "
                    : fmt::format("and {} of them have no replica elsewhere. ",
                                  slotsStranded == slots ? "all" : formatCount(slotsStranded));
    } else {
        text = "No slot would be unavailable. ";
    }
    text += fmt::format("{} of {} primaries would remain, {}.", primariesLeft, primaries,
                        majorityRemains() ? "a majority" : "no majority, so the whole cluster stops");
    return shardsLeftAlone == 0
               ? text
               : fmt::format("{} {} would have no replica.", text, counted(shardsLeftAlone, "shard"));
}

Loss lossOf(const ClusterState& state, const std::vector<const Node*>& lost) {
    Loss loss{static_cast<int>(lost.size())};
    std::vector<bool> gone(state.nodes().size());
    for (const Node* node : lost) {
        gone[node - state.nodes().data()] = true;
        if (const NodeStatus& status = state.statusOf(node->id); status.up()) {
            addTo(loss.ops, opsServed(*node, status));
        }
    }
    for (const Shard& shard : state.shards) {
        if (state.primaryOf(shard).slots.empty()) {
            continue;
        }
        ++loss.primaries;
        loss.primariesLeft += !gone[shard.primary] && state.statuses[shard.primary].up() ? 1 : 0;
        if (!gone[shard.primary] &&
            std::ranges::none_of(shard.replicas, [&](int index) { return gone[index]; })) {
            continue;
        }
        const auto survivors = std::ranges::count_if(shard.replicas, [&](int index) {
            return !gone[index] && holdsCopy(state, state.nodes()[index]);
        });
        // A shard whose primary is down already is lost with its last replica.
        const bool headless = gone[shard.primary] || (!state.statuses[shard.primary].up() && survivors == 0);
        loss.shardsLeftAlone += survivors == (headless ? 1 : 0) ? 1 : 0;
        if (headless) {
            const int slots = state.primaryOf(shard).slots.size();
            const Figure keys = shardFigures(state, shard).keys;
            loss.slots += slots;
            addTo(loss.keys, keys);
            loss.slotsStranded += survivors == 0 ? slots : 0;
        }
    }
    // An importer holds the keys that have arrived, of slots that it does not own yet.
    for (const Node* node : lost) {
        for (const Marker& marker : node->markers) {
            if (const int owner = state.topology->ownerIndex(marker.slot); owner >= 0 && !gone[owner]) {
                ++loss.slots;
                ++loss.slotsStranded;
                loss.keys = std::nullopt;
            }
        }
    }
    if (!loss.majorityRemains()) {
        loss.slotsStranded = loss.slots;
    }
    return loss;
}

Result<std::vector<PlaceLoss>> lossByPlace(const ClusterState& state) {
    if (unpolled(state)) {
        return badInput("What a loss would cost is unknown: that depends on which nodes answer, and which "
                        "replicas are in sync.");
    }
    using Kind = PlaceLoss::Kind;
    std::map<std::pair<Kind, std::string>, std::vector<const Node*>> places;
    for (const Node& node : state.nodes()) {
        for (const auto& place : {std::pair{Kind::Zone, zoneOf(state, node)},
                                  {Kind::Host, hostOf(state, node)},
                                  {Kind::Node, node.name()}}) {
            if (!place.second.empty()) {
                places[place].push_back(&node);
            }
        }
    }
    std::vector<PlaceLoss> losses;
    losses.reserve(places.size());
    for (const auto& [place, nodes] : places) {
        losses.push_back({place.first, place.second, lossOf(state, nodes)});
    }
    std::ranges::sort(losses, {}, [](const PlaceLoss& place) {
        return std::tuple(place.kind, place.loss.majorityRemains(), -place.loss.slotsStranded,
                          -place.loss.slots, std::string_view(place.name));
    });
    return losses;
}

} // namespace slotscope
