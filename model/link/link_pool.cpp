#include "link/link_pool.h"

#include <algorithm>

namespace slotscope {

LinkPool::LinkPool(const Network& network, Access access, std::string clientName)
    : m_network(network), m_access(access), m_clientName(std::move(clientName)), m_routes(network.routes) {}

NodeLink& LinkPool::linkTo(const NodeRef& node) {
    auto& link = m_links[node.id.empty() ? node.address.toString() : node.id];
    if (!link) {
        link = std::make_unique<NodeLink>(m_network, m_access, m_clientName);
        if (const auto route = m_routes.find(node.id); route != m_routes.end()) {
            link->prefer(route->second);
        }
    }
    return *link;
}

void LinkPool::send(Request request, ReplyHandler onReplies) {
    NodeLink& link = linkTo(request.node);
    link.send(std::move(request), std::move(onReplies));
}

void LinkPool::discover(ViewHandler onView) {
    struct Search {
        ViewHandler onView;
        std::size_t unanswered = 0;
        std::optional<Error> failure;
    };
    const auto search = std::make_shared<Search>(Search{std::move(onView), m_network.seeds.size()});
    for (const Address& seed : m_network.seeds) {
        send({{.address = seed}, {{"CLUSTER", "NODES"}}}, [this, search,
                                                           seed](const Result<Replies>& replies) {
            auto view = adoptSeed(seed, replies);
            // A server's refusal says more than another address's silence.
            if (!view && (!search->failure || search->failure->kind == Error::Kind::Unreachable)) {
                search->failure = view.error();
            }
            if ((--search->unanswered == 0 || view) && search->onView) {
                std::exchange(search->onView, {})(view ? std::move(view) : tl::unexpected(*search->failure));
            }
        });
    }
}

Result<NodesView> LinkPool::adoptSeed(const Address& seed, const Result<Replies>& replies) {
    if (!replies) {
        return passOn(replies);
    }
    auto view = readView(replies->front(), seed);
    if (view) {
        if (auto link = m_links.find(seed.toString());
            link != m_links.end() && !m_links.contains(view->self)) {
            auto entry = m_links.extract(link);
            entry.key() = view->self;
            m_links.insert(std::move(entry));
        }
        m_routes[view->self] = seed;
        if (const auto link = m_links.find(view->self); link != m_links.end()) {
            link->second->prefer(seed);
        }
    }
    return view;
}

void LinkPool::keepOnly(const Topology& topology) {
    std::erase_if(m_links, [&](const auto& entry) {
        // A new link to a seed would not know to wait with its login.
        const bool waitingSeed = entry.second->loginRefused() &&
                                 std::ranges::count(m_network.seeds, entry.first, &Address::toString) > 0;
        return entry.second->idle() && topology.find(entry.first) == nullptr && !waitingSeed;
    });
}

Result<NodesView> readView(const Reply& reply, const Address& dialled) {
    if (reply.isError() && reply.text.find("cluster support disabled") != std::string::npos) {
        return badInput(
            "{} is a standalone server, not part of a cluster: give the address of a cluster node.",
            dialled.toString());
    }
    if (reply.isError()) {
        return fail(Error::Kind::Unreachable, "{} will not list the cluster's nodes: {}", dialled.toString(),
                    reply.text);
    }
    auto view = parseNodes(reply.text);
    if (!view || view->self.empty()) {
        return fail(Error::Kind::Unreachable, "{} gave an unusable reply to CLUSTER NODES: {}.",
                    dialled.toString(), view ? "no line is its own" : view.error().message);
    }
    for (Node& node : view->nodes) {
        if (node.id == view->self && node.address.host.empty()) {
            node.address.host = dialled.host;
        }
    }
    return view;
}

} // namespace slotscope
