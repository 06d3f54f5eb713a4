#include "operate/membership.h"

#include "cluster/figures.h"
#include "operate/agreement.h"
#include "plan/check_kinds.h"
#include "plan/replica_choice.h"

namespace slotscope {
namespace {

constexpr Inspector::Scope kEveryView{.replicaViews = true, .retryDown = false};

Result<> awaitViews(Run& run,
                    const std::function<std::string(const ClusterState&, const NodesView&)>& amissIn) {
    const auto obstacle = [&](const ClusterState& state) {
        for (const NodesView& view : run.inspector.views()) {
            if (std::string amiss = state.topology->find(view.self) != nullptr ? amissIn(state, view) : "";
                !amiss.empty()) {
                return fmt::format("{} {}.", state.topology->find(view.self)->name(), amiss);
            }
        }
        return std::string();
    };
    return run.waitFor(obstacle, 60s, kEveryView).map([](const ClusterState&) {});
}

/// The checks saw to this, but a primary can die at any moment.
Result<> mayDropCopy(const Run& run, const ClusterState& state, const Node& node) {
    if (holdsLastCopy(state, node) && !run.accepts(checks::kDataLoss)) {
        return refuse("{} now holds the only copy of its shard, so it was left alone.", node.name());
    }
    return {};
}

/// A reset replica drops its copy, stops replicating and forgets the others. A primary with keys refuses.
Result<> resetLeaver(Run& run, const ClusterState& state, const Node& node) {
    if (!state.statusOf(node.id).up()) {
        run.measured.push_back(node.name() + " did not answer, so it was not reset. Stop it for good, or "
                                             "reset it: it still thinks that it is a member.");
        return {};
    }
    // A node that has just lost its last slot may at any moment begin to load its new primary's data.
    const Request request{node, {{"CLUSTER", "RESET", "SOFT"}}, 0, 5min};
    const auto loaded = [&](const ClusterState& now) {
        return now.statusOf(node.id).figure("loading") == 1 ? "it is still loading." : "";
    };
    constexpr int mostTries = 5;
    const auto attempt = [&] {
        return run.waitFor(loaded, 10min).and_then([&](const ClusterState&) {
            return run.courier.ask(request);
        });
    };
    auto reset = attempt();
    for (int tries = 1; tries < mostTries && reset && reset->front().isError("LOADING"); ++tries) {
        reset = attempt();
    }
    return withoutErrors(reset, node, "CLUSTER RESET").map([](const Replies&) {});
}

} // namespace

Result<> applyJoin(Run& run, const JoinStep& step) {
    run.report("Introducing " + step.node.name());
    const auto state = run.inspector.look(kEveryView);
    if (!state) {
        return passOn(state);
    }
    // The newcomer does the dialling, so its own address need not be one that the cluster can use. Meeting
    // every member is far quicker than gossip.
    Request meet{step.node};
    for (const NodesView& view : run.inspector.views()) {
        if (const Node* member = state->topology->find(view.self);
            member != nullptr && view.find(step.node.id) == nullptr) {
            meet.commands.push_back({"CLUSTER", "MEET", member->address.host,
                                     std::to_string(member->address.port), std::to_string(member->busPort)});
        }
    }
    if (const auto met = meet.commands.empty()
                             ? Replies()
                             : withoutErrors(run.courier.ask(std::move(meet)), step.node, "CLUSTER MEET");
        !met) {
        return passOn(met);
    }
    return awaitViews(run, [&](const ClusterState& now, const NodesView& view) -> std::string {
        const Node* line = view.find(step.node.id);
        if (line == nullptr || line->handshake || !now.statusOf(step.node.id).up()) {
            return fmt::format("has not met {}; see that their cluster bus ports are open to each other",
                               step.node.name());
        }
        const auto unmet = [&](const NodesView& other) {
            return now.topology->find(other.self) != nullptr && view.find(other.self) == nullptr;
        };
        const bool joined = std::ranges::none_of(run.inspector.views(), unmet) &&
                            std::ranges::none_of(view.nodes, &Node::handshake) &&
                            now.topology->differenceFrom(view).empty();
        return joined || view.self != step.node.id ? "" : "does not know the whole cluster yet";
    });
}

Result<> awaitSync(Run& run, const NodeRef& replica) {
    // A primary waits five seconds for more replicas before a sync, and a restarted node has to hear of its
    // role.
    constexpr Duration patienceWithoutSync = 45s;
    TimePoint lastSign = run.courier.now();
    while (run.mayContinue()) {
        const auto state = run.inspector.lookAgain();
        const Node* node = state ? state->topology->find(replica.id) : nullptr;
        const auto link = node != nullptr && node->isReplica() ? replicaLink(*state, *node).state
                                                               : ReplicaLink::State::Unknown;
        if (link == ReplicaLink::State::Online) {
            break;
        }
        // Valkey calls a handshake that keeps failing a sync too, so only the primary's work or arriving data
        // counts.
        const Info* primary = node != nullptr ? state->statusOf(node->primaryId).info() : nullptr;
        const bool sending = primary != nullptr &&
                             std::ranges::any_of(primary->fieldsUnder("slave"), [](const Info::Field& line) {
                                 return line.value.find("state=") != std::string_view::npos &&
                                        line.value.find("state=online") == std::string_view::npos;
                             });
        const bool busy =
            sending || (state && (state->statusOf(replica.id).figure("loading") == 1 ||
                                  state->statusOf(replica.id).figure("master_sync_read_bytes") > 0));
        lastSign = busy ? run.courier.now() : lastSign;
        if (run.courier.now() - lastSign > patienceWithoutSync) {
            return refuse("{} has not begun to sync after {}. Its log says why; a missing masterauth is the "
                          "usual cause.",
                          replica.name(), formatDuration(patienceWithoutSync));
        }
        run.report("Waiting for " + replica.name() + " to sync");
        run.courier.pause(100ms);
    }
    return {};
}

Result<> applyReplicate(Run& run, const ReplicateStep& step) {
    const auto state = run.inspector.look(kEveryView);
    if (!state) {
        return passOn(state);
    }
    const Node* node = state->topology->find(step.node.id);
    const Node* primary = step.shard.primaryIn(*state->topology);
    if (node == nullptr || primary == nullptr || !node->slots.empty()) {
        return refuse("{} or its new shard has changed since the plan was checked.", step.node.name());
    }
    if (node->primaryId != primary->id) {
        if (auto allowed = mayDropCopy(run, *state, *node); !allowed) {
            return allowed;
        }
        run.report(fmt::format("Attaching {} to {}", node->name(), primary->name()));
        if (const auto attached =
                withoutErrors(run.courier.ask({*node, {{"CLUSTER", "REPLICATE", primary->id}}}), *node,
                              "CLUSTER REPLICATE");
            !attached) {
            return passOn(attached);
        }
    }
    // One sync at a time spares the primaries and the network. The others hear of the role meanwhile.
    return awaitSync(run, *node);
}

Result<> applyForget(Run& run, const ForgetStep& step) {
    run.report("Removing " + step.node.name());
    // No node forgets its own primary, and a source that has just been drained must have heard so.
    const auto state = run.waitFor(
        [&](const ClusterState& now) {
            const bool followed = std::ranges::any_of(now.nodes(), [&](const Node& node) {
                return node.primaryId == step.node.id && now.statusOf(node.id).up();
            });
            return followed ? step.node.name() + " still has a replica." : mapDisagreement(now);
        },
        30s, kEveryView);
    const Node* node = state ? state->topology->find(step.node.id) : nullptr;
    if (node == nullptr) {
        return state.map([](const ClusterState&) {});
    }
    if (!node->slots.empty()) {
        return refuse("{} owns {} now, so it was not removed.", node->name(),
                      counted(node->slots.size(), "slot"));
    }
    // The reset comes first: once it is forgotten, a second run could no longer find it.
    if (auto reset =
            mayDropCopy(run, *state, *node).and_then([&] { return resetLeaver(run, *state, *node); });
        !reset) {
        return reset;
    }
    // All at once, since each bans it for only 60 s, after which any node that still knows it would bring it
    // back.
    std::vector<Request> requests;
    for (const Node& other : state->nodes()) {
        if (&other != node && state->statusOf(other.id).up()) {
            requests.push_back({other, {{"CLUSTER", "FORGET", node->id}}});
        }
    }
    std::ignore =
        run.courier.askAll(std::move(requests)); // one that has heard by gossip calls the id unknown
    return awaitViews(run, [&](const ClusterState&, const NodesView& view) {
        return view.self != step.node.id && view.find(step.node.id) != nullptr
                   ? "still knows " + step.node.name()
                   : "";
    });
}

} // namespace slotscope
