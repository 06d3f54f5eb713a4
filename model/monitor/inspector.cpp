#include "monitor/inspector.h"

#include "monitor/move_watcher.h"

namespace slotscope {

Inspector::Inspector(Courier& courier) : m_courier(courier), m_state{.origin = courier.network().origin} {
    if (const auto& known = courier.network().known) {
        m_state.topology = known;
        m_state.shards = groupShards(*known);
    }
}

Result<Topology> Inspector::discover() {
    return m_courier.discover().map([this](NodesView first) {
        m_polls.clear();
        m_views = {std::move(first)};
        merge();
        return *m_state.topology;
    });
}

Result<ClusterState> Inspector::look(Scope scope) {
    askEveryNode(scope);
    if (m_views.empty()) {
        if (const auto found = discover(); !found) {
            return passOn(found);
        }
        askEveryNode(scope);
    }
    if (m_views.empty()) {
        const std::string problem = m_polls.empty() ? "" : m_polls.begin()->second.status({}).problem;
        return fail(Error::Kind::Unreachable, "No node of {} answers.{}{}", m_state.origin.name,
                    problem.empty() ? "" : " ", problem);
    }
    m_state.time = m_courier.now();
    addStatuses(m_state, m_polls);
    return m_state;
}

void Inspector::askEveryNode(Scope scope) {
    m_views.clear();
    std::set<NodeId> asked;
    // The answers can name nodes that the last map did not have.
    for (auto nodes = unasked(asked, scope); !nodes.empty(); nodes = unasked(asked, scope)) {
        m_courier.await([&](LinkPool& links, const Done& done) {
            const auto unanswered = std::make_shared<std::size_t>(nodes.size());
            for (const Node* node : nodes) {
                asked.insert(node->id);
                // In a small cluster every view is cheap, and a replica may have been promoted a moment ago.
                const bool view = node->isPrimary() || scope.replicaViews || m_state.nodes().size() <= 32;
                NodePoll& poll = m_polls[node->id];
                const Pipeline commands =
                    poll.begin(links.clock().now(), {view, scope.rates, scope.jobs, scope.slowLog},
                               links.linkTo(*node).scansSent());
                links.send({*node, commands}, [&, node, done, unanswered](Result<Replies> replies) {
                    if (auto seen = poll.finish(links.clock().now(), *node, std::move(replies))) {
                        m_views.push_back(std::move(*seen));
                    }
                    if (--*unanswered == 0) {
                        done();
                    }
                });
            }
        });
        merge();
    }
}

Result<ClusterState> Inspector::observe() {
    constexpr Duration moment = 700ms;
    auto before = look({.rates = true, .retryDown = false});
    if (!before) {
        return before;
    }
    m_courier.pause(moment);
    return look({.rates = true, .jobs = true, .retryDown = false}).map([&](ClusterState after) {
        after.move = MoveWatcher().follow(*before, after);
        return after;
    });
}

std::vector<const Node*> Inspector::unasked(const std::set<NodeId>& asked, Scope scope) const {
    std::vector<const Node*> nodes;
    for (const Node& node : m_state.nodes()) {
        const auto poll = m_polls.find(node.id);
        const bool down = poll != m_polls.end() && poll->second.status({}).reach == NodeStatus::Reach::Down;
        if (node.pollable() && !asked.contains(node.id) && (scope.retryDown || !down)) {
            nodes.push_back(&node);
        }
    }
    return nodes;
}

void Inspector::merge() {
    std::ranges::sort(m_views, {}, &NodesView::self);
    std::vector<const NodesView*> views;
    views.reserve(m_views.size());
    for (const NodesView& view : m_views) {
        views.push_back(&view);
    }
    m_state = withViews(m_state, views);
}

} // namespace slotscope
