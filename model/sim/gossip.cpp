#include "sim/gossip.h"

#include "sim/roles.h"

#include <algorithm>

namespace slotscope::sim {
namespace {

/// Each server's view when the round began; null for one that was silent, or on another side.
using Round = std::vector<std::shared_ptr<const SharedView>>;

const Line* claimOf(const Round& round, const View& hearer, ServerIndex sender) {
    const Line* claim = round[sender] ? &round[sender]->view.lines[sender] : nullptr;
    const Line& line = hearer.lines[sender];
    return claim != nullptr && line.known && claim->identity == line.identity ? claim : nullptr;
}

void hearRoles(const World& world, const Round& round, int side, ServerIndex hearer, View& view) {
    for (const Server& sender : world.servers) {
        Line& line = view.lines[sender.index];
        if (!line.known || sender.index == hearer) {
            continue;
        }
        line.standing =
            line.identity == sender.self().identity ? world.standingOn(side, sender) : Standing::Replaced;
        if (const Line* claim = claimOf(round, view, sender.index)) {
            view.currentEpoch = std::max(view.currentEpoch, round[sender.index]->view.currentEpoch);
            line.epoch = claim->epoch;
            line.primary = claim->primary;
        }
    }
}

// A claim wins a slot from a lower epoch, and from an owner that has stopped claiming it. Redis hears
// no claim to a slot that it is `importing`; from 8, an owner that steps down `handsOn` such a slot to its
// heir.
void hearSlots(const Round& round, ServerIndex hearer, const SlotSet& importing, bool handsOn, View& view) {
    for (ServerIndex sender = 0; sender < std::ssize(round); ++sender) {
        const Line* claim = sender == hearer ? nullptr : claimOf(round, view, sender);
        if (claim == nullptr || claim->slots == view.lines[sender].slots) {
            continue;
        }
        SlotSet won = claim->slots - view.lines[sender].slots - importing;
        for (ServerIndex owner = 0; owner < std::ssize(round) && !won.empty(); ++owner) {
            if (const Line& line = view.lines[owner]; line.epoch >= claim->epoch && !line.slots.empty()) {
                const Line* rival = owner == hearer ? nullptr : claimOf(round, view, owner);
                won = won - (rival != nullptr ? line.slots & rival->slots : line.slots);
            }
        }
        view.assign(won, sender);
    }
    for (Line& line : view.lines) {
        if (!line.isPrimary() && !line.slots.empty()) {
            if (Line& heir = view.lines[line.primary]; handsOn && heir.known && heir.isPrimary()) {
                heir.slots |= line.slots & importing;
            }
            line.slots = {};
        }
    }
}

void giveUp(World& world, Server& server, const SlotSet& lost) {
    for (const Slot slot : lost.list()) {
        world.lostKeys += server.keys().drop(slot).keys;
        if (server.isValkey()) {
            server.migrating.erase(slot);
        }
    }
}

void reactToLostSlots(World& world, Server& server, const View& before) {
    const SlotSet& had = before.lines[world.primaryOf(server).index].slots;
    if (had == server.shardSlots()) {
        return;
    }
    const SlotSet lost = had - server.shardSlots();
    const ServerIndex owner = lost.empty() ? kNobody : server.view().ownerOf(lost.ranges().front().first);
    if (owner == kNobody) {
        return;
    }
    Server& winner = world.servers[owner];
    const bool failover = winner.data == server.data;
    if (server.isPrimary() && !failover) {
        giveUp(world, server, lost);
    }
    if (server.shardSlots().empty() && (failover || world.scenario.allowReplicaMigration)) {
        follow(world, server, winner);
    }
}

// There are no replicas of replicas: one whose primary steps down goes with it.
void followChain(World& world, Server& server) {
    if (server.isPrimary()) {
        return;
    }
    const ServerIndex top = server.view().lines[server.self().primary].primary;
    if (top != kNobody && top != server.index && world.primaryOf(server).self().primary == top) {
        follow(world, server, world.servers[top]);
    }
}

// Of two primaries with one epoch, the one with the smaller id moves on. They hear of each other one at a
// time, so a round settles one collision.
void resolveCollision(World& world) {
    std::multimap<std::uint64_t, Server*> seen;
    for (Server& server : world.servers) {
        if (!server.running() || !server.isPrimary()) {
            continue;
        }
        const std::uint64_t epoch = server.self().epoch;
        for (auto [entry, end] = seen.equal_range(epoch); entry != end; ++entry) {
            Server& low = server.id() < entry->second->id() ? server : *entry->second;
            const Server& high = &low == &server ? *entry->second : server;
            if (const Line& line = low.view().lines[high.index];
                World::linked(low, high) && line.known && line.isPrimary() && line.epoch == epoch) {
                View& view = world.edit(low);
                view.lines[low.index].epoch = ++view.currentEpoch;
                return;
            }
        }
        seen.emplace(epoch, &server);
    }
}

class Delivery {
public:
    Delivery(World& world, const Round& round, int side) : m_world(world), m_round(round), m_side(side) {}

    void to(Server& server) {
        // Nodes with the same view draw the same conclusions, unless the news is about themselves.
        const bool ordinary = server.importing.empty() && m_round[server.index] == server.shared;
        const std::shared_ptr<SharedView> before = server.shared;
        if (!ordinary) {
            server.shared =
                heard(before, server.index, server.isValkey() ? SlotSet() : importingSlots(server));
        } else if (std::shared_ptr<SharedView>& common = m_common[before]; common) {
            server.shared = common;
        } else {
            server.shared = common = heard(before, kNobody, {});
        }
        if (server.shared != before) {
            m_world.changed();
            reactToLostSlots(m_world, server, before->view);
        }
        followChain(m_world, server);
    }

private:
    static SlotSet importingSlots(const Server& server) {
        SlotSet slots;
        for (const auto& [slot, source] : server.importing) {
            slots.add(slot);
        }
        return slots;
    }

    std::shared_ptr<SharedView> heard(const std::shared_ptr<SharedView>& before, ServerIndex hearer,
                                      const SlotSet& importing) {
        View view = before->view;
        hearRoles(m_world, m_round, m_side, hearer, view);
        hearSlots(m_round, hearer, importing, hearer != kNobody && !m_world.servers[hearer].isRedis7(), view);
        const auto same = std::ranges::find(m_distinct, view, &SharedView::view);
        if (same != m_distinct.end()) {
            return *same;
        }
        return m_distinct.emplace_back(
            view == before->view ? before : std::make_shared<SharedView>(SharedView{std::move(view)}));
    }

    World& m_world;
    const Round& m_round;
    int m_side;
    std::map<std::shared_ptr<SharedView>, std::shared_ptr<SharedView>> m_common;
    std::vector<std::shared_ptr<SharedView>> m_distinct;
};

} // namespace

void gossip(World& world) {
    std::map<int, Round> rounds;
    for (const Server& server : world.servers) {
        if (server.running()) {
            rounds.try_emplace(server.side, world.servers.size()).first->second[server.index] = server.shared;
        }
    }
    world.later(kGossipDelay, [&world, rounds = std::move(rounds)] {
        for (const auto& [side, round] : rounds) {
            Delivery delivery(world, round, side);
            for (Server& server : world.servers) {
                if (server.running() && server.side == side) {
                    delivery.to(server);
                }
            }
        }
        resolveCollision(world);
    });
}

} // namespace slotscope::sim
