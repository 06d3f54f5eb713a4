#include "sim/outages.h"

namespace slotscope::sim {
namespace {

constexpr std::size_t kMaxEndedOutages = 2000;

bool serves(const Server& server) {
    return server.running() && !server.unreachable && server.shared->isUp();
}

std::string whySilent(const Server& server) {
    const std::string name = server.setup.node.name();
    return server.state == Server::State::Killed ? name + " is down"
           : server.unreachable                  ? name + " cannot be reached"
           : !server.running()                   ? name + " is blocked"
           : server.side != 0                    ? "The cut-off side refuses commands (CLUSTERDOWN)"
                                                 : "The cluster refuses commands (CLUSTERDOWN)";
}

/// By cause.
std::map<std::string, SlotSet> unavailableSlots(const World& world) {
    SlotSet served;
    std::vector<const Server*> silent;
    for (const Server& server : world.servers) {
        if (serves(server)) {
            for (const SlotRange range : server.self().slots.ranges()) {
                served.add(range);
            }
        } else if (!server.self().slots.empty()) {
            silent.push_back(&server);
        }
    }
    // A replaced primary goes on claiming its slots, under an older epoch.
    std::ranges::stable_sort(silent, std::greater(),
                             [](const Server* server) { return server->self().epoch; });
    SlotSet left = SlotSet::all() - served;
    std::map<std::string, SlotSet> causes;
    for (const Server* server : silent) {
        if (const SlotSet own = left & server->self().slots; !own.empty()) {
            causes[whySilent(*server)] |= own;
            left = left - own;
        }
    }
    if (!left.empty()) {
        causes["No node owns them"] = left;
    }
    return causes;
}

} // namespace

void trackOutages(World& world) {
    std::map<std::string, SlotSet> causes = unavailableSlots(world);
    for (Outage& outage : world.outages) {
        if (outage.to) {
            continue;
        }
        if (const auto cause = causes.find(outage.why);
            cause != causes.end() && cause->second == outage.slots) {
            causes.erase(cause);
        } else {
            outage.to = world.now();
        }
    }
    auto excess = std::ssize(world.outages) - static_cast<std::ptrdiff_t>(kMaxEndedOutages);
    std::erase_if(world.outages, [&](const Outage& outage) {
        return outage.to && (outage.to == outage.from || excess-- > 0);
    });
    for (auto& [why, slots] : causes) {
        world.outages.push_back({.slots = std::move(slots), .from = world.now(), .why = why});
    }
}

} // namespace slotscope::sim
