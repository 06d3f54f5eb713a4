#pragma once

#include "link/node_link.h"

#include <unordered_map>

namespace slotscope {

/// One link to each node of a cluster. It lives on the I/O loop.
class LinkPool {
public:
    using ViewHandler = std::function<void(Result<NodesView>)>;

    LinkPool(const Network& network, Access access, std::string clientName);

    const Network& network() const { return m_network; }
    const std::string& clientName() const { return m_clientName; }
    Clock& clock() const { return m_network.loop.clock(); }

    NodeLink& linkTo(const NodeRef& node);
    void send(Request request, ReplyHandler onReplies);
    /// Dials all the seeds at once, and gives the view of the first cluster node to answer.
    void discover(ViewHandler onView);
    bool idle(const NodeId& id) const { return !m_links.contains(id) || m_links.at(id)->idle(); }
    const std::map<NodeId, Address>& routes() const { return m_routes; }
    /// Closes the idle links to nodes that have left.
    void keepOnly(const Topology& topology);

private:
    Result<NodesView> adoptSeed(const Address& seed, const Result<Replies>& replies);

    const Network& m_network;
    Access m_access;
    std::string m_clientName;
    std::map<NodeId, Address> m_routes;
    std::unordered_map<std::string, std::unique_ptr<NodeLink>> m_links; ///< by id; a seed's by its address
};

/// A node's reply to CLUSTER NODES. A node that has met nobody has no address of its own, and gets `dialled`.
Result<NodesView> readView(const Reply& reply, const Address& dialled);

} // namespace slotscope
